// The address links to the picture as it is seen: "#step=9000&hide=1&view=fit".

/** @returns {Record<string, string>} */
export function readAddress() {
  const settings = Object.fromEntries(new URLSearchParams(location.hash.slice(1).toLowerCase()));
  // People type a step as the page prints it, with commas.
  const step = /^\d+/.exec(settings.step?.replaceAll(/[,_' ]/g, "") ?? "")?.[0] ?? "0";
  return { ...settings, step };
}

let addressTimer = 0;

/** Browsers refuse an address that changes many times a second. @param {() => Record<string, string>} settings */
export function writeAddressSoon(settings) {
  if (location.protocol === "about:") return; // a notebook's frame has no address of its own
  addressTimer ||= setTimeout(() => {
    addressTimer = 0;
    history.replaceState(null, "", `#${new URLSearchParams(settings())}`);
  }, 320);
}
