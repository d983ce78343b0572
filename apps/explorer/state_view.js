// Shows the state at the cursor: the problem's grid, graph or text, or else the moves on the path.
import { Board } from "./board.js";
import { byId, html, svg } from "./dom.js";
import { GraphView } from "./graph_view.js";
import { Fate } from "./recording.js";
import { markClasses } from "./words.js";

/** @import { Inference, Moment, Part, Place, Recording } from "./recording.js" */
/** @typedef {Board | GraphView} Figure */

const maxMovesAsState = 200;
const maxSpokenParts = 400;
const reasonKeys = "abcdefghijklmnopqrstuvwxyz";

/** @type {(figure: Figure, edges: Part[]) => SVGElement[]} */
function drawEdges(figure, edges) {
  const paths = markClasses.map(() => "");
  const labels = [];
  for (const { ends = [0, 0], mark = 0, text } of edges) {
    const [[x, y], [toX, toY]] = ends.map((end) => figure.boxOf(end));
    paths[mark] += `M${x} ${y}L${toX} ${toY}`;
    const place = { x: 0.62 * x + 0.38 * toX, y: 0.62 * y + 0.38 * toY };
    if (text) labels.push(svg("text", { class: "aside", ...place }, text));
  }
  const lines = paths.flatMap((d, mark) => (d ? [svg("path", { class: `edge ${markClasses[mark]}`, d })] : []));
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

/**
 * Crosses out a rejected cell and joins it to the cause, or outlines a cell just emptied.
 * @type {(figure: Figure, recording: Recording, moment: Moment) => SVGElement[]}
 */
function pointAtMove(figure, recording, { subject, isUndo }) {
  const move = recording.move(subject);
  const [cell, cause] = [move.cell, move.conflict].map((place) => locate(figure, place));
  if (cell && isUndo) return [pointer("dead-end dashed", frameOf(cell))];
  if (!cell || recording.fate(subject) !== Fate.rejected) return [];
  const cross = pointer("rejected", `M${cell[0] - 10} ${cell[1] - 10}l20 20m0 -20l-20 20${frameOf(cell)}`);
  if (!cause) return [cross];
  const [right, down] = [cause[0] - cell[0], cause[1] - cell[1]];
  const share = 18 / Math.max(Math.abs(right), Math.abs(down), 18);
  const from = `${cell[0] + right * share} ${cell[1] + down * share}`;
  const to = `${cause[0] - right * share} ${cause[1] - down * share}`;
  return [cross, pointer("rejected", frameOf(cause)), pointer("rejected dashed", `M${from}L${to}`)];
}

/** Outlines each loss, with the letter of its reason. @type {(figure: Figure, steps: Inference[]) => SVGElement[]} */
const pointAtLosses = (figure, steps) =>
  steps.flatMap(({ cells }, i) =>
    cells.flatMap((place) => {
      const box = locate(figure, place);
      if (!box) return [];
      const key = { class: "aside key", x: box[0] - box[2] + 2, y: box[1] - box[3] + 2 };
      return [pointer("dead-end loss", frameOf(box)), svg("text", key, steps.length > 1 ? (reasonKeys[i] ?? "") : "")];
    }),
  );

/** One entry for each reason. @param {Inference[]} steps */
function byReason(steps) {
  /** @type {Map<string, Inference>} */
  const merged = new Map();
  for (const { reason, loss, cells } of steps) {
    const before = merged.get(reason);
    const losses = before ? { loss: `${before.loss}; ${loss}`, cells: [...before.cells, ...cells] } : { loss, cells };
    merged.set(reason, { reason, ...losses });
  }
  return [...merged.values()];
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
    byId("reasons").hidden = !recording.data.facts.some((facts) => facts.steps);
  }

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
    const hasArrived = moment.subject === moment.node && !moment.isUndo;
    const steps = byReason((hasArrived && recording.facts(moment.node).steps) || []);
    byId("reasons").replaceChildren(
      ...steps.map(({ reason, loss }, i) =>
        html("li", {}, html("b", {}, steps.length > 1 ? (reasonKeys[i] ?? "") : ""), ` ${reason}: ${loss}`),
      ),
    );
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
      this.figure = "spots" in shape ? new GraphView(shape) : new Board(shape, recording.data.parts);
      this.figure.element.append(this.pointers);
      this.figure.element.setAttribute("role", "img");
      this.parts = [];
    }
    const { figure } = this;
    if (!figure.element.isConnected) byId("state").replaceChildren(figure.element);
    this.fill(figure, parts);
    this.pointers.replaceChildren(...pointAtLosses(figure, steps), ...pointAtMove(figure, recording, moment));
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
