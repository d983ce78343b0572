// Draws a graph, whose vertices the program has placed.
import { svg } from "./dom.js";
import { markClasses, markWords } from "./words.js";

/** @import { GraphShape, Part, Place } from "./recording.js" */

export class GraphView {
  /** @param {GraphShape} shape */
  constructor(shape) {
    this.shape = shape;
    this.count = shape.spots.length;
    this.groups = shape.spots.map(({ x, y }) => svg("g", { transform: `translate(${x} ${y})` }));
    this.edges = svg("g");
    const look = { viewBox: `0 0 ${shape.width} ${shape.height}`, style: `max-height: ${shape.height / 6}rem` };
    this.element = svg("svg", look, this.edges, ...this.groups);
  }

  /** Its middle, half its width and half its height. @param {number} index */
  boxOf(index) {
    const { x, y, halfWidth } = this.shape.spots[index];
    return [x, y, halfWidth + 4, 15];
  }

  /** @param {Place} place */
  indexOf([vertex]) {
    return vertex >= 0 && vertex < this.count ? vertex : -1;
  }

  /** @type {(index: number, part: Part) => void} */
  fill = (index, { text, mark = 0, color }) => {
    const { name, halfWidth } = this.shape.spots[index];
    const group = this.groups[index];
    /** @type {(paint?: string) => Record<string, string>} */
    const painted = (paint) => (paint ? { style: `fill: ${paint}` } : {});
    group.setAttribute("class", `vertex ${markClasses[mark]}`);
    group.replaceChildren(
      svg("rect", { x: -halfWidth, y: -11, width: 2 * halfWidth, height: 22, rx: 11, ...painted(color?.fill) }),
      svg("text", { "font-size": 12, ...painted(color?.ink) }, name),
      svg("text", { class: "aside", y: 21 }, text),
      svg("text", { class: "aside color", x: halfWidth + 3, y: -12 }, `${color?.number ?? ""}`),
    );
  };

  /** For a screen reader. @type {(index: number, part: Part) => string} */
  spoken = (index, { text, mark = 0, color }) =>
    [this.shape.spots[index].name, color && `color ${color.number}`, text, markWords[mark]]
      .filter(Boolean)
      .join(" ");
}
