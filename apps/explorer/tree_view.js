// Draws the visible tree. Each fate has a shape of its own, the same as in the pictures of --tree.
import { blockWidth, byId, fingertip, forFingers, html, svg, textBlock, textWidth } from "./dom.js";
import { labeler, wrapped } from "./labels.js";
import { chooseTwigs, maxLevels, placeTwigs } from "./layout.js";
import { Fate } from "./recording.js";
import { fateClasses, roughly, subtreeWords, withCommas } from "./words.js";

/** @import { Folding, Twig } from "./layout.js" */
/** @import { Moment, Recording } from "./recording.js" */
/** @typedef {{left: number, top: number, right: number, bottom: number}} Bounds */

const labelSize = 15;
const labelLineHeight = 17;
const maxLabelLines = 3;
const oneLineHalfHeight = 13;

/** @type {(lineCount: number) => number} */
const halfHeightOf = (lineCount) => oneLineHalfHeight + ((lineCount - 1) * labelLineHeight) / 2;

/** @type {(kind: string, halfWidth: number, halfHeight: number) => SVGElement[]} */
function shapesOf(kind, halfWidth, halfHeight) {
  const [w, h] = [halfWidth, halfHeight];
  /** @type {(d: string) => SVGElement} */
  const outline = (d) => svg("path", { class: "shape", d });
  /** @type {(inset: number) => SVGElement} */
  const pill = (inset) => {
    const size = { width: 2 * (w - inset), height: 2 * (h - inset), rx: oneLineHalfHeight - inset };
    return svg("rect", { class: "shape", x: inset - w, y: inset - h, ...size });
  };
  if (kind === "rejected") {
    const top = `M${-w} ${7 - h}L${7 - w} ${-h}H${w - 7}L${w} ${7 - h}`;
    return [outline(`${top}V${h - 7}L${w - 7} ${h}H${7 - w}L${-w} ${h - 7}Z`)];
  }
  if (kind === "dead-end") {
    return [outline(`M${-w} ${-h}H${w}V${h}H${-w}ZM${-w - 2} ${h}H${w + 2}v1.2H${-w - 2}Z`)];
  }
  if (kind === "pruned") return [outline(`M${-w} ${-h}H${w}V${h - 3}L0 ${h + 6}L${-w} ${h - 3}Z`)];
  if (kind === "discarded") return [outline(`M${-w - 4} ${-h}H${w + 4}L${w - 3} ${h}H${3 - w}Z`)];
  if (kind === "jump") return [outline(`M${-w} ${h}H${w}V${3 - h}L0 ${-h - 6}L${-w} ${3 - h}Z`)];
  if (kind === "hit") {
    const card = `h${2 * w}v${2 * h}h${-2 * w}Z`;
    return [outline(`M${3 - w} ${3 - h}${card}`), outline(`M${-w} ${-h}${card}`)];
  }
  if (kind.startsWith("collapsed")) {
    return [outline(`M${8 - w} ${-h}H${w - 8}L${w + 5} ${h}H${-w - 5}Z`)];
  }
  return kind === "solution" ? [pill(-3), pill(0)] : [pill(0)];
}

/** @type {(halfWidth: number, halfHeight: number, kind: string) => SVGElement} */
const haloOf = (halfWidth, halfHeight, kind) =>
  svg("rect", { class: kind, x: -halfWidth - 7, y: -halfHeight - 7, width: 2 * halfWidth + 14, height: 2 * halfHeight + 14, rx: 12 });

export class TreeView {
  /** @param {Recording} recording */
  constructor(recording) {
    this.recording = recording;
    this.label = labeler(recording);
    /** Those on the screen, by their tries. @type {Map<number, Twig>} */
    this.twigs = new Map();
    /** @type {Bounds} */
    this.bounds = { left: 0, top: 0, right: 0, bottom: 0 };
    this.cursor = { x: 0, y: 0 };
    this.hasBounds = recording.data.facts.some((facts) => facts.bound);
    // All levels are as high as the longest label needs, so that they hold still.
    const longest = recording.data.moves
      .filter((move) => move.besideCell === undefined)
      .map((move) => move.name ?? move.label)
      .sort((one, other) => other.length - one.length);
    const lineCounts = longest.slice(0, 100).map((name) => wrapped(name.replace(" = ", "="), maxLabelLines).length);
    this.mostLines = Math.max(1, ...lineCounts);
    this.drawLegend();
  }

  /** Between two levels lie a handle, the edges, and the numbers above the lower nodes. */
  get levelHeight() {
    const numbers = this.hasBounds || this.recording.data.queue ? 14 : 0;
    return 2 * halfHeightOf(this.mostLines) + this.handleHeight + 10 + numbers;
  }

  get handleHeight() {
    return forFingers.matches ? fingertip : 24;
  }

  /** @param {number} id */
  placeOf(id) {
    const twig = this.twigs.get(id);
    return twig && { x: twig.x, y: twig.level * this.levelHeight };
  }

  drawLegend() {
    const { recording } = this;
    const fates = new Set();
    for (let id = 0; id < recording.size; id++) fates.add(recording.fate(id));
    if (recording.discardSteps.length > 0) fates.add(Fate.discarded);
    const entries = [
      ["on-path", "path"],
      ...fateClasses
        .filter((_, fate) => fate !== Fate.branches && fates.has(fate))
        .map((kind) => [kind, kind.replace("-", " ")]),
      ["collapsed", "nodes ★ solutions"],
      ["future", "to come"],
    ];
    if (this.hasBounds) entries.push(["", `above a node: ${recording.data.boundName}`]);
    if (recording.data.queue) entries.push(["", "#: the order of expansion"]);
    for (const [kind, name] of entries) {
      const shapes = kind ? shapesOf(kind, oneLineHalfHeight, oneLineHalfHeight) : [];
      byId("legend").append(html("span", {}, svg("svg", { class: kind, viewBox: "-20 -18 40 38" }, ...shapes), name));
    }
  }

  /** What the search knows of a try by now. @type {(twig: Twig, moment: Moment) => string} */
  kindOf = (twig, moment) => {
    const { recording } = this;
    const { id } = twig;
    const fate = recording.fate(id);
    if (id > moment.latest) return "future";
    if (twig.standsFor > 0 && twig.level > 0) return "node";
    if (recording.isDiscarded(id, moment.step)) return "discarded";
    if (!twig.isOpen) {
      const { nodes, solutions } = recording.below(id, moment);
      if (nodes > 0) return solutions > 0 ? "collapsed fruitful" : "collapsed";
    }
    if (fate !== Fate.solution && recording.queued.has(id) && moment.step < recording.exitStepOf[id]) return "waiting";
    const isUnjudged = (fate === Fate.deadEnd || fate === Fate.jump) && moment.step < recording.verdictStep(id);
    const isPlain = fate === Fate.branches || fate === Fate.waiting || isUnjudged;
    if (isPlain) return twig.isOnPath ? "on-path" : "node";
    return fateClasses[fate];
  };

  /**
   * What opens or closes a subtree, if the twig has one that the reader may fold.
   * @type {(twig: Twig, kind: string, top: number, moment: Moment) => SVGElement[]}
   */
  drawHandle = (twig, kind, top, moment) => {
    const { recording } = this;
    const { id, isOpen } = twig;
    const hasSubtree = isOpen ? twig.children.some((child) => child.id <= moment.latest) : twig.isFolded;
    if (!hasSubtree || kind === "future" || twig.isOnPath) return [];
    let sign = svg("path", { class: "fold", d: `M-7 ${top + 4}h14v14h-14zm3 7h8${isOpen ? "" : "m-4 -4v8"}` });
    let width = this.handleHeight + 4;
    if (kind.startsWith("collapsed")) {
      const { nodes, solutions } = recording.below(id, moment);
      const size = roughly(nodes) + (solutions > 0 ? `★${roughly(solutions)}` : "");
      sign = svg("text", { class: "size", y: top + 10 }, size);
      width = Math.max(width, textWidth(size, 13) + 4);
    }
    twig.width = Math.max(twig.width, width + 4);
    const target = svg("rect", { class: "target", x: -width / 2, y: top, width, height: this.handleHeight });
    const name = `${isOpen ? "Close" : "Open"} ${this.label(id)}`;
    return [svg("g", { "data-fold": id, role: "button", tabindex: 0, "aria-label": name }, target, sign)];
  };

  /**
   * Its place in the order of expansion to the left of its edge, and its bound to the right.
   * @type {(twig: Twig, y: number, moment: Moment) => SVGElement[]}
   */
  drawNumbers = (twig, y, { step }) => {
    const place = this.recording.expansionNumber(twig.id, step);
    const numbers = [
      { kind: "turn", x: -5, text: place > 0 ? `#${place}` : "" },
      { kind: "bound", x: 5, text: this.recording.facts(twig.id).bound ?? "" },
    ].filter(({ text }) => text);
    for (const { text } of numbers) twig.width = Math.max(twig.width, 2 * textWidth(text, 14) + 12);
    return numbers.map(({ kind, x, text }) => svg("text", { class: `aside ${kind}`, x, y }, text));
  };

  /** @type {(id: number, kind: string, moment: Moment) => string} */
  tipOf = (id, kind, moment) => {
    const { recording } = this;
    let remark = kind === "future" ? "" : recording.remark(id);
    if (kind === "discarded") remark = recording.exitRemark(id);
    if (kind.startsWith("collapsed")) remark = subtreeWords(recording, id, moment);
    return recording.move(id).label + (remark ? `: ${remark}` : "");
  };

  /** Makes a twig's element and sets its width. @type {(twig: Twig, at: Moment) => SVGElement} */
  drawTwig = (twig, moment) => {
    const { id, standsFor } = twig;
    const kind = this.kindOf(twig, moment);
    const depth = standsFor - this.recording.rootDepth;
    const elision = twig.level === 0 ? `depth ${withCommas(depth)}` : `+${roughly(standsFor)}`;
    const lines = standsFor > 0 ? [elision] : wrapped(this.label(id), this.mostLines);
    const halfWidth = Math.max(oneLineHalfHeight, blockWidth(lines, labelSize) / 2 + 7);
    const halfHeight = halfHeightOf(lines.length);
    const group = svg("g", { class: kind, "data-try": id });
    twig.width = 2 * halfWidth + (kind.startsWith("collapsed") ? 14 : 10);
    if (id === moment.subject) group.append(haloOf(halfWidth, halfHeight, "halo"));
    if (standsFor === 0 && this.recording.causesAt(moment).includes(id)) group.append(haloOf(halfWidth, halfHeight, "cause"));
    group.append(...shapesOf(kind, halfWidth, halfHeight), textBlock(lines, {}, labelLineHeight));
    group.append(...this.drawHandle(twig, kind, halfHeight, moment));
    if (standsFor === 0 && kind !== "future") group.append(...this.drawNumbers(twig, -halfHeight - 9, moment));
    group.append(svg("title", {}, this.tipOf(id, kind, moment)));
    return group;
  };

  /**
   * @param {Moment} moment
   * @param {Folding} folding
   */
  draw(moment, folding) {
    const twigs = chooseTwigs(this.recording, moment, folding);
    this.twigs = new Map(twigs.map((twig) => [twig.id, twig]));
    const groups = twigs.map((twig) => this.drawTwig(twig, moment));
    // Room for a collapsed shape, so that its row does not shift when it appears.
    if (folding.collapses) for (const twig of twigs) twig.width = Math.max(twig.width, 58);
    placeTwigs(twigs, !this.recording.data.hasRounds && !this.recording.data.queue);

    // The height is that of the whole search, so that the scale holds still.
    const { levelHeight } = this;
    const halfHeight = halfHeightOf(this.mostLines);
    const [above, below] = [halfHeight + 20, halfHeight + this.handleHeight];
    const levels = Math.min(this.recording.nodesAtDepth.length - 1, maxLevels);
    const bounds = { left: 0, top: -above, right: 0, bottom: levels * levelHeight + below };
    const edges = { future: "", node: "", "on-path": "" };
    twigs.forEach((twig, i) => {
      const y = twig.level * levelHeight;
      groups[i].setAttribute("transform", `translate(${twig.x} ${y})`);
      bounds.left = Math.min(bounds.left, twig.x - twig.width / 2 - 6);
      bounds.right = Math.max(bounds.right, twig.x + twig.width / 2 + 6);
      bounds.bottom = Math.max(bounds.bottom, y + below);
      if (twig.id === moment.subject || twig.id === moment.node) this.cursor = { x: twig.x, y };
      for (const child of twig.children) {
        const past = child.isOnPath ? "on-path" : "node";
        edges[child.id > moment.latest ? "future" : past] += `M${twig.x} ${y}v${below - 1}H${child.x}V${y + levelHeight}`;
      }
    });
    this.bounds = bounds;
    const paths = Object.entries(edges).map(([kind, d]) => svg("path", { class: `edges ${kind}`, d }));
    const focused = document.activeElement?.getAttribute("data-fold");
    byId("world").replaceChildren(...paths, ...groups);
    const handle = byId("world").querySelector(`[data-fold="${focused}"]`);
    if (handle instanceof SVGElement) handle.focus({ preventScroll: true });
  }
}
