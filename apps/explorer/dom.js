// Makes and finds elements. Text goes in as text nodes, so it is never read as markup.

/** @typedef {Record<string, string | number>} Attributes */

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

/** @type {(tag: string, attributes?: Attributes, ...children: (Node | string)[]) => HTMLElement} */
export const html = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes?: Attributes, ...children: (Node | string)[]) => SVGElement} */
export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const inputById = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

const ruler = /** @type {CanvasRenderingContext2D} */ (
  document.createElement("canvas").getContext("2d")
);
ruler.font = `100px ${getComputedStyle(document.body).fontFamily}`;

/** @type {(text: string, fontSize: number) => number} */
export const textWidth = (text, fontSize) => (ruler.measureText(text).width * fontSize) / 100;

/** Lines of text around a middle, as one element. @type {(lines: string[], look: Attributes, lineHeight: number) => SVGElement} */
export function textBlock(lines, look, lineHeight) {
  if (lines.length === 1) return svg("text", look, lines[0]);
  const top = Number(look.y ?? 0) - ((lines.length - 1) * lineHeight) / 2;
  return svg("text", look, ...lines.map((line, i) => svg("tspan", { x: look.x ?? 0, y: top + i * lineHeight }, line)));
}

/** @type {(lines: string[], fontSize: number) => number} */
export const blockWidth = (lines, fontSize) => Math.max(...lines.map((line) => textWidth(line, fontSize)));

/** The least width and height of what a finger can hit, in pixels. */
export const fingertip = 44;

/** It matches on a touch screen, and on one as small as a phone's. */
export const forFingers = matchMedia("(pointer: coarse), (max-width: 820px), (max-height: 500px)");
