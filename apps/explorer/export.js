// The tree as it is seen, as a document of its own: with its title, its notes and its legend.
import { byId, svg, textWidth } from "./dom.js";

/** A copy with the theme's colors written out, in the plain SVG that drawing programs read. @param {Element} original */
function paintedCopy(original) {
  const copy = /** @type {Element} */ (original.cloneNode(true));
  const copies = copy.querySelectorAll("path, rect, text");
  original.querySelectorAll("path, rect, text").forEach((element, i) => {
    const style = getComputedStyle(element);
    const isText = element.tagName === "text";
    const names = isText ? ["fill", "font-size", "font-weight", "text-anchor"] : ["fill", "stroke", "stroke-width", "stroke-dasharray"];
    for (const name of names) copies[i].setAttribute(name, style.getPropertyValue(name).replaceAll("px", ""));
    if (!isText) return;
    // Few programs know dominant-baseline, so each line moves down by itself.
    for (const line of [copies[i], ...copies[i].children]) {
      line.setAttribute("y", `${Number(line.getAttribute("y")) + 0.35 * parseFloat(style.fontSize)}`);
    }
  });
  for (const target of copy.querySelectorAll(".target")) target.remove();
  return copy;
}

/** @param {string[]} lines The title, and then notes. */
export function exportedTree(lines) {
  const frame = byId("tree").getBoundingClientRect();
  const world = paintedCopy(byId("world"));
  const copies = [...world.querySelectorAll("[data-try]")];
  byId("world").querySelectorAll("[data-try]").forEach((twig, i) => {
    const { left, right, top, bottom } = twig.getBoundingClientRect();
    if (right < frame.left || left > frame.right || bottom < frame.top || top > frame.bottom) copies[i].remove();
  });
  if (world.querySelectorAll("[data-try]").length < copies.length) {
    lines = [...lines, "Cut: the tree goes on beyond the edges."];
  }

  const { color: fill, fontFamily } = getComputedStyle(document.body);
  const heading = lines.map((line, i) =>
    svg("text", { x: 12, y: 24 + 20 * i, fill, "font-size": i > 0 ? 12 : 15, "font-weight": i > 0 ? 400 : 600 }, line),
  );
  const top = 20 * lines.length + 44;
  let x = 12;
  for (const entry of byId("legend").children) {
    const [icon, name] = [paintedCopy(entry.children[0]), entry.textContent ?? ""];
    for (const [key, value] of Object.entries({ x, y: top - 28, width: 24, height: 22 })) icon.setAttribute(key, `${value}`);
    heading.push(svg("g", { class: "legend" }, icon, svg("text", { x: x + 27, y: top - 13, fill, "font-size": 12 }, name)));
    x += 38 + textWidth(name, 12);
  }
  const width = Math.ceil(Math.max(frame.width, x, ...lines.map((line, i) => 24 + textWidth(line, i > 0 ? 12 : 16.5))));
  const height = Math.ceil(top + frame.height);
  const picture = svg(
    "svg",
    { width, height, viewBox: `0 0 ${width} ${height}`, "font-family": fontFamily },
    svg("title", {}, lines[0]),
    svg("rect", { width, height, fill: getComputedStyle(byId("tree-panel")).backgroundColor }),
    ...heading,
    svg("svg", { x: (width - frame.width) / 2, y: top, width: frame.width, height: frame.height }, world),
  );
  return new XMLSerializer().serializeToString(picture);
}
