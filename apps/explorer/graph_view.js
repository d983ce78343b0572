// Draws a graph, whose vertices the program has placed.
import { svg, textBlock } from "./dom.js";
import { markClasses, markWords } from "./words.js";

/** @import { GraphShape, Part, Place } from "./recording.js" */

const vertexNameSize = 12;

export class GraphView {
  /** @param {GraphShape} shape */
  constructor(shape) {
    this.shape = shape;
    this.count = shape.spots.length;
    this.groups = shape.spots.map(({ x, y }) => svg("g", { transform: `translate(${x} ${y})` }));
    this.edges = svg("g");
    this.nameCount = this.count;
    /** Its width and height, in units of which a name has `fontSize`. */
    this.size = { width: shape.width, height: shape.height, fontSize: vertexNameSize };
    const look = { viewBox: `0 0 ${shape.width} ${shape.height}`, style: `max-height: ${shape.height / 6}rem` };
    this.element = svg("svg", look, this.edges, ...this.groups);
  }

  /** Its middle, half its width and half its height. @param {number} index */
  boxOf(index) {
    const { x, y, halfWidth, halfHeight } = this.shape.spots[index];
    return [x, y, halfWidth + 4, halfHeight + 4];
  }

  /** @param {Place} place */
  indexOf([vertex]) {
    return vertex >= 0 && vertex < this.count ? vertex : -1;
  }

  /** @type {(index: number, part: Part) => void} */
  fill = (index, { text, mark = 0, color }) => {
    const { lines, halfWidth, halfHeight } = this.shape.spots[index];
    const group = this.groups[index];
    /** @type {(paint?: string) => Record<string, string>} */
    const painted = (paint) => (paint ? { style: `fill: ${paint}` } : {});
    group.setAttribute("class", `vertex ${markClasses[mark]}`);
    group.replaceChildren(
      svg("rect", { x: -halfWidth, y: -halfHeight, width: 2 * halfWidth, height: 2 * halfHeight, rx: 11, ...painted(color?.fill) }),
      textBlock(lines, { "font-size": vertexNameSize, ...painted(color?.ink) }, 14),
      svg("text", { class: "aside", y: halfHeight + 13 }, text),
      svg("text", { class: "aside color", x: halfWidth + 3, y: -halfHeight - 1 }, `${color?.number ?? ""}`),
    );
  };

  /** For a screen reader. @type {(index: number, part: Part) => string} */
  spoken = (index, { text, mark = 0, color }) =>
    [this.shape.spots[index].name, color && `color ${color.number}`, text, markWords[mark]]
      .filter(Boolean)
      .join(" ");
}
