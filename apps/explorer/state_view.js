// Shows the state at the cursor: the problem's grid, graph or text, or else the moves on the path.
import { Board } from "./board.js";
import { byId, clamp, html, inputById, svg } from "./dom.js";
import { GraphView } from "./graph_view.js";
import { Reasons } from "./reasons.js";
import { Act, Fate } from "./recording.js";
import { markClasses } from "./words.js";

/** @import { Reason } from "./reasons.js" */
/** @import { Moment, Part, Place, Recording, Shape } from "./recording.js" */
/** @typedef {Board | GraphView} Figure */

const maxMovesAsState = 200;
const maxSpokenParts = 400;
const leastNamePixels = 11;

/** With more names than this, the whole figure tells more than a readable corner of it. */
const maxNamesKeptReadable = 100;

/** The route of an edge between two cells. @type {(figure: Figure, edge: Part) => NonNullable<Part["route"]>} */
function straightRoute(figure, { ends = [0, 0], isArrow }) {
  const [[x, y], [toX, toY]] = ends.map((end) => figure.boxOf(end));
  const length = Math.hypot(toX - x, toY - y) || 1;
  /** A point so far before the end, and so far to the side. @type {(back: number, aside: number) => string} */
  const at = (back, aside) =>
    `${toX - ((toX - x) * back + (toY - y) * aside) / length} ${toY - ((toY - y) * back - (toX - x) * aside) / length}`;
  const head = isArrow ? `M${at(9, 0)}L${at(20, 5)}L${at(20, -5)}Z` : "";
  return { line: `M${x} ${y}L${isArrow ? at(20, 0) : at(0, 0)}`, head, x: (x + toX) / 2, y: (y + toY) / 2 };
}

/** @type {(figure: Figure, edges: Part[]) => SVGElement[]} */
function drawEdges(figure, edges) {
  const paths = markClasses.map(() => ({ edge: "", head: "" }));
  const labels = [];
  for (const edge of edges) {
    const { line, head, x, y } = edge.route ?? straightRoute(figure, edge);
    const mark = edge.mark ?? 0;
    paths[mark].edge += line;
    paths[mark].head += head;
    if (edge.text) labels.push(svg("text", { class: `aside length ${markClasses[mark]}`, x, y }, edge.text));
  }
  const lines = paths.flatMap((ofMark, mark) =>
    Object.entries(ofMark).flatMap(([kind, d]) => (d ? [svg("path", { class: `${kind} ${markClasses[mark]}`, d })] : [])),
  );
  return [...lines, ...labels];
}

/** @type {(kind: string, d: string) => SVGElement} */
const pointer = (kind, d) => svg("path", { class: `pointer ${kind}`, d });

/** @type {(box: number[]) => string} */
const frameOf = ([x, y, w, h]) => `M${x - w} ${y - h}h${2 * w}v${2 * h}h${-2 * w}z`;

/** @type {(figure: Figure, place?: Place) => number[] | undefined} */
function locate(figure, place) {
  const index = place ? figure.indexOf(place) : -1;
  return index < 0 ? undefined : figure.boxOf(index);
}

/** A small sign on the upper left corner, which leaves the name free. @type {(box: number[], kind: string, text: string) => SVGElement} */
const badgeOf = ([x, y, w, h], kind, text) =>
  svg("g", { class: `badge ${kind}`, transform: `translate(${x - w} ${y - h})` }, svg("circle", { r: 8 }), svg("text", {}, text));

/**
 * Crosses out a rejected cell and joins it to the cause, or outlines a cell just emptied.
 * @type {(figure: Figure, parts: Part[], recording: Recording, moment: Moment) => SVGElement[]}
 */
function pointAtMove(figure, parts, recording, { subject, act }) {
  const move = recording.move(subject);
  const [cell, cause] = [move.cell, move.conflict].map((place) => locate(figure, place));
  if (cell && act === Act.undo) return [pointer("dead-end dashed", frameOf(cell))];
  if (!cell || !move.cell || recording.fate(subject) !== Fate.rejected) return [];
  const isBlank = figure instanceof Board && parts[figure.indexOf(move.cell)].text === "";
  const cross = isBlank
    ? [pointer("rejected", `M${cell[0] - 10} ${cell[1] - 10}l20 20m0 -20l-20 20${frameOf(cell)}`)]
    : [pointer("rejected thin", frameOf(cell)), badgeOf(cell, "rejected", "✕")];
  if (!cause) return cross;
  const [right, down] = [cause[0] - cell[0], cause[1] - cell[1]];
  /** How much of the way lies within a frame. @type {(box: number[]) => number} */
  const shareIn = ([, , w, h]) => Math.min(w / Math.abs(right), h / Math.abs(down), 0.5);
  const from = `${cell[0] + right * shareIn(cell)} ${cell[1] + down * shareIn(cell)}`;
  const to = `${cause[0] - right * shareIn(cause)} ${cause[1] - down * shareIn(cause)}`;
  return [pointer("rejected", frameOf(cause)), pointer("rejected dashed", `M${from}L${to}`), ...cross];
}

/** Outlines the conflict set of a jump, with each move's depth. @type {(figure: Figure, recording: Recording, moment: Moment) => SVGElement[]} */
function pointAtConflicts(figure, recording, moment) {
  if (recording.fate(moment.subject) !== Fate.jump) return [];
  return recording.causesAt(moment).flatMap((id) => {
    const box = locate(figure, recording.move(id).cell);
    const depth = recording.depth(id) - recording.rootDepth;
    return box ? [pointer("jump", frameOf(box)), badgeOf(box, "jump", `${depth}`)] : [];
  });
}

/** Outlines each loss, with the letters of its reasons. @type {(figure: Figure, reasons: Reason[]) => SVGElement[]} */
function pointAtLosses(figure, reasons) {
  /** @type {Map<number, Set<string>>} */
  const keysAt = new Map();
  for (const { key, cells } of reasons) {
    for (const index of cells.map((place) => figure.indexOf(place))) {
      if (index >= 0) keysAt.set(index, (keysAt.get(index) ?? new Set()).add(key));
    }
  }
  return [...keysAt].flatMap(([index, keys]) => {
    const box = figure.boxOf(index);
    const look = { class: "aside key", x: box[0] - box[2] - 1, y: box[1] - box[3] + (figure instanceof Board ? 2 : -4) };
    const [first, second] = keys;
    return [pointer("dead-end loss", frameOf(box)), svg("text", look, keys.size > 2 ? `${first},${second}…` : [...keys].join(","))];
  });
}

export class StateView {
  /** @param {Recording} recording */
  constructor(recording) {
    this.recording = recording;
    /** @type {Figure | undefined} */
    this.figure = undefined;
    /** What it shows by now. @type {Part[]} */
    this.parts = [];
    this.pointers = svg("g");
    this.reasons = new Reasons(recording);
    const first = recording.view(0);
    const nameCount = typeof first === "object" ? this.figureOf(first.shape).nameCount : 0;
    /** Whether the figure shrinks to fit, unless the reader says otherwise. */
    this.shrinksAtFirst = nameCount === 0 || nameCount > maxNamesKeptReadable;
    byId("shrinking").hidden = nameCount === 0;
    this.drawGoal();
  }

  /** @param {Shape} shape */
  figureOf(shape) {
    return "spots" in shape ? new GraphView(shape) : new Board(shape, this.recording.data.parts);
  }

  drawGoal() {
    const { goal } = this.recording.data;
    if (!goal) return;
    const board = new Board(goal.shape, goal.parts);
    goal.parts.forEach((part, i) => board.fill(i, part));
    board.element.setAttribute("role", "img");
    board.element.setAttribute("aria-label", goal.parts.map((part, i) => board.spoken(i, part)).filter(Boolean).join("; "));
    byId("goal").append(board.element);
    byId("goal").hidden = false;
  }

  /** A figure whose names would be too small to read scrolls instead. @type {(figure: Figure, moment: Moment) => void} */
  keepReadable = (figure, { subject }) => {
    const { width, height, fontSize } = figure.size;
    const scale = inputById("shrink").checked ? 0 : leastNamePixels / fontSize;
    Object.assign(figure.element.style, { minWidth: `${scale * width}px`, minHeight: `${scale * height}px` });
    const panel = byId("state");
    const { cell } = this.recording.move(subject);
    const group = cell && figure.groups[figure.indexOf(cell)];
    if (scale === 0 || !group) return;
    const [frame, box] = [panel, group].map((one) => one.getBoundingClientRect());
    const margin = 24;
    panel.scrollLeft += clamp(0, box.right + margin - frame.right, box.left - margin - frame.left);
    panel.scrollTop += clamp(0, box.bottom + margin - frame.bottom, box.top - margin - frame.top);
  };

  /** @param {number} node */
  movesTo(node) {
    const path = this.recording.pathTo(node, maxMovesAsState + 1);
    const moves = path.slice(1).map((id) => this.recording.move(id).label);
    if (path[0] > 0) moves.unshift("…");
    return moves.join(" → ") || "no moves yet";
  }

  /** @param {Moment} moment */
  draw(moment) {
    const { recording } = this;
    const reasons = this.reasons.draw(moment);
    const view = recording.view(moment.node) ?? this.movesTo(moment.node);
    if (typeof view === "string") {
      const isLong = view.length > 80 || /\n.{25}|.{25}\n/.test(view);
      const classes = `${view.includes("\n") ? "" : "line"} ${isLong ? "long" : ""}`;
      byId("state").replaceChildren(html("pre", { class: classes }, view));
      byId("gauges").replaceChildren();
      return;
    }
    const { shape, parts } = view;
    if (!this.figure || this.figure.shape !== shape) {
      this.figure = this.figureOf(shape);
      this.figure.element.append(this.pointers);
      this.figure.element.setAttribute("role", "img");
      this.parts = [];
    }
    const { figure } = this;
    if (!figure.element.isConnected) byId("state").replaceChildren(figure.element);
    this.fill(figure, parts);
    this.pointers.replaceChildren(
      ...pointAtLosses(figure, reasons),
      ...pointAtMove(figure, parts, recording, moment),
      ...pointAtConflicts(figure, recording, moment),
    );
    this.keepReadable(figure, moment);
    this.reasons.onPoint = (chosen) => this.pointers.replaceChildren(...pointAtLosses(figure, chosen));
  }

  /** @type {(figure: Figure, parts: Part[]) => void} */
  fill = (figure, parts) => {
    const [own, others] = [parts.slice(0, figure.count), parts.slice(figure.count)];
    own.forEach((part, i) => part === this.parts[i] || figure.fill(i, part));
    this.parts = own;
    figure.edges.replaceChildren(...drawEdges(figure, others.filter((part) => part.ends)));
    const gauges = others.filter((part) => part.share !== undefined);
    byId("gauges").replaceChildren(
      ...gauges.map(({ text, share = 0 }) => html("label", {}, text, html("progress", { value: share }))),
    );
    const words = own.map((part, i) => figure.spoken(i, part)).filter(Boolean);
    const rest = words.length > maxSpokenParts ? ", and more" : "";
    figure.element.setAttribute("aria-label", words.slice(0, maxSpokenParts).join("; ") + rest || "An empty board");
  };
}
