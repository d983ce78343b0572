// Draws a grid: a chessboard, a Sudoku, or a table with a name for each row.
import { blockWidth, svg, textBlock, textWidth } from "./dom.js";
import { wrapped } from "./labels.js";
import { markClasses, markWords } from "./words.js";

/** @import { GridShape, Part, Place } from "./recording.js" */

const cellSize = 40;
const nameSize = 16;

/** A placed cell is bold, and so about this much wider than its text measures. */
const boldShare = 1.15;

/** Two lines of a name are as high as a cell. @param {string} name */
const nameLines = (name) => wrapped(name, 2);

/** @type {(name: string, look: Record<string, string | number>) => SVGElement} */
const drawName = (name, look) => textBlock(nameLines(name), { "font-size": nameSize, ...look }, 18);

export class Board {
  /**
   * @param {GridShape} shape
   * @param {Part[]} palette Every part that occurs.
   */
  constructor(shape, palette) {
    this.shape = shape;
    const { rows, columns, rowNames, columnNames } = shape;
    this.count = rows * columns;
    this.isTable = rowNames.length > 0;
    /** @type {(widest: number, text: string) => number} */
    const widen = (widest, text) => Math.max(widest, boldShare * blockWidth(nameLines(text), nameSize) + 10);
    const cells = palette.filter((part) => part.share === undefined && !part.ends && !this.hasPencilMarks(part));
    this.cellWidth = [...cells.map((part) => part.text), ...columnNames].reduce(widen, cellSize);
    this.nameCount = this.cellWidth > cellSize ? rows + columns : rowNames.length + columnNames.length;
    this.groups = Array.from({ length: this.count }, (_, index) => {
      const [x, y] = this.boxOf(index);
      return svg("g", { transform: `translate(${x} ${y})` });
    });
    this.edges = svg("g", { class: "over" });

    const [width, height] = [columns * this.cellWidth, rows * cellSize];
    const fontSize = Math.max(14, Math.max(rows, columns) * 1.2);
    const left = this.isTable ? rowNames.reduce(widen, 4) : 1.7 * fontSize;
    const top = columnNames.length > 0 ? cellSize : this.isTable ? 8 : 1.5 * fontSize;
    /** Its width and height, in units of which a name has `fontSize`. */
    this.size = { width: left + width + 8, height: top + height + 3, fontSize: nameSize };
    this.element = svg("svg", {
      viewBox: `${-left} ${-top} ${this.size.width} ${this.size.height}`,
      style: `max-height: ${(rows + 1) * 6}rem`,
    });
    this.element.append(...this.groups, ...this.names(fontSize), this.rules(), this.edges);
  }

  /** Its middle, half its width and half its height. @param {number} index */
  boxOf(index) {
    const [row, column] = [Math.floor(index / this.shape.columns), index % this.shape.columns];
    return [(column + 0.5) * this.cellWidth, (row + 0.5) * cellSize, this.cellWidth / 2 - 2, 18];
  }

  /** @param {Place} place */
  indexOf([row, column]) {
    const { rows, columns } = this.shape;
    return row >= 0 && row < rows && column >= 0 && column < columns ? row * columns + column : -1;
  }

  /** The names of the rows and columns, or else numbers along both sides. @param {number} fontSize */
  names(fontSize) {
    const { rows, columns, rowNames, columnNames } = this.shape;
    const names = [
      ...rowNames.map((name, row) => drawName(name, { class: "row-name", x: -7, y: (row + 0.5) * cellSize })),
      ...columnNames.map((name, column) => drawName(name, { class: "axis", x: this.boxOf(column)[0], y: -cellSize / 2 })),
    ];
    const every = Math.ceil(fontSize / 28);
    for (let i = every - 1; !this.isTable && i < Math.max(rows, columns); i += every) {
      const [x, y] = [(i + 0.5) * this.cellWidth, (i + 0.5) * cellSize];
      const look = { class: "axis", "font-size": fontSize };
      if (i < rows) names.push(svg("text", { ...look, x: -0.9 * fontSize, y }, `${i + 1}`));
      if (i < columns && columnNames.length === 0) {
        names.push(svg("text", { ...look, x, y: -0.8 * fontSize }, `${i + 1}`));
      }
    }
    return names;
  }

  rules() {
    const { rows, columns, boxHeight, boxWidth } = this.shape;
    const [width, height] = [columns * this.cellWidth, rows * cellSize];
    let d = `M0 0H${width}V${height}H0Z`;
    for (let row = boxHeight; boxHeight > 0 && row < rows; row += boxHeight) {
      d += `M0 ${row * cellSize}H${width}`;
    }
    for (let column = boxWidth; boxWidth > 0 && column < columns; column += boxWidth) {
      d += `M${column * this.cellWidth} 0V${height}`;
    }
    return svg("path", { class: "box-rule", d });
  }

  /** A cell's candidates, set in a small square. A dot holds a place. @param {string} text */
  pencilMarks(text) {
    const words = text.includes(" ") ? text.split(" ") : [...text];
    const side = Math.max(2, Math.ceil(Math.sqrt(words.length)));
    const widest = Math.max(1, ...words.map((word) => textWidth(word, 1)));
    /** @type {(place: number) => number} */
    const offset = (place) => ((place - (side - 1) / 2) * 36) / side;
    return words.flatMap((word, i) => {
      const look = { x: offset(i % side), y: offset(Math.floor(i / side)), "font-size": 34 / side / widest };
      return word === "." ? [] : [svg("text", look, word)];
    });
  }

  /** @param {Part} part */
  hasPencilMarks({ mark = 0 }) {
    return markClasses[mark] === "none" && this.shape.boxWidth > 0;
  }

  /** @type {(part: Part) => SVGElement[]} */
  lettering = (part) => {
    if (this.hasPencilMarks(part)) return this.pencilMarks(part.text);
    const piece = part.text === "Q" && this.shape.checkered ? "♛" : part.text;
    const most = /^[♔-♟]$/.test(piece) ? 34 : this.isTable ? 18 : 24;
    const fitting = Math.min(most, (this.cellWidth - 8) / textWidth(piece, piece.length > 1 ? boldShare : 1));
    return [fitting > nameSize ? svg("text", { "font-size": fitting }, piece) : drawName(piece, {})];
  };

  /** @type {(index: number, part: Part) => void} */
  fill = (index, part) => {
    const { text, mark: number = 0 } = part;
    const { columns, checkered } = this.shape;
    const [w, h] = [this.cellWidth / 2, cellSize / 2];
    const mark = markClasses[number];
    const isShaded = checkered && (Math.floor(index / columns) + (index % columns)) % 2 === 1;
    const group = this.groups[index];
    group.setAttribute("class", `cell ${mark}${isShaded ? " shaded" : ""}`);
    group.replaceChildren(
      svg("rect", { x: -w, y: -h, width: 2 * w, height: 2 * h }),
      ...(text ? this.lettering(part) : []),
    );
    // A table's row in conflict is a domain that has lost all its values.
    const isLost = mark === "excluded" || (mark === "conflict" && this.isTable);
    if (!isLost) return;
    const stroke = `M${7 - w} ${h - 9}L${w - 7} ${9 - h}`;
    group.append(text ? svg("path", { d: stroke }) : svg("circle", { r: 3.5 }));
  };

  /** For a screen reader; empty for a cell with nothing on it. @type {(index: number, part: Part) => string} */
  spoken = (index, { text, mark = 0 }) => {
    const { columns, rowNames, columnNames, checkered } = this.shape;
    const [row, column] = [Math.floor(index / columns), index % columns];
    if (text === "" && ["none", "excluded"].includes(markClasses[mark])) return "";
    const where = this.isTable ? [rowNames[row], columnNames[column]] : [`row ${row + 1}, column ${column + 1}:`];
    const what = text === "Q" && checkered ? "queen" : text.replaceAll(/(^| )\.(?= |$)/g, "");
    return [...where, what.trim(), markWords[mark]].filter(Boolean).join(" ");
  };
}
