// Draws the visible tree. Each fate has a shape of its own, the same as in the pictures of --tree.
import { byId, html, svg, textWidth } from "./dom.js";
import { labelShortener } from "./labels.js";
import { chooseTwigs, maxLevels, placeTwigs } from "./layout.js";
import { Fate } from "./recording.js";
import { fateClasses, roughly, subtreeWords, withCommas } from "./words.js";

/** @import { Folding, Twig } from "./layout.js" */
/** @import { Moment, Recording } from "./recording.js" */
/** @typedef {{left: number, top: number, right: number, bottom: number}} Bounds */

const levelHeight = 58;
const halfHeight = 13;

/** @type {(kind: string, halfWidth: number) => SVGElement[]} */
function shapesOf(kind, halfWidth) {
  const [w, h] = [halfWidth, halfHeight];
  /** @type {(d: string) => SVGElement} */
  const outline = (d) => svg("path", { class: "shape", d });
  /** @type {(inset: number) => SVGElement} */
  const pill = (inset) => {
    const size = { width: 2 * (w - inset), height: 2 * (h - inset), rx: h - inset };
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

/** What opens or closes a subtree. @type {(twig: Twig, name: string, sign: SVGElement) => SVGElement} */
function handleOf({ id }, name, sign) {
  const target = svg("rect", { fill: "transparent", x: -18, y: halfHeight, width: 36, height: 21 });
  return svg("g", { "data-fold": id, role: "button", tabindex: 0, "aria-label": name }, target, sign);
}

export class TreeView {
  /** @param {Recording} recording */
  constructor(recording) {
    this.recording = recording;
    this.shortLabel = labelShortener(recording);
    /** Those on the screen, by their tries. @type {Map<number, Twig>} */
    this.twigs = new Map();
    /** @type {Bounds} */
    this.bounds = { left: 0, top: 0, right: 0, bottom: 0 };
    this.cursor = { x: 0, y: 0 };
    this.drawLegend();
  }

  drawLegend() {
    const fates = new Set();
    for (let id = 0; id < this.recording.size; id++) fates.add(this.recording.fate(id));
    const entries = [
      ["on-path", "path"],
      ...fateClasses
        .filter((_, fate) => fate !== Fate.branches && fates.has(fate))
        .map((kind) => [kind, kind.replace("-", " ")]),
      ["collapsed", "nodes ★ solutions"],
      ["future", "to come"],
    ];
    if (this.recording.data.facts.some((facts) => facts.bound)) entries.push(["", "above a node: its bound"]);
    for (const [kind, name] of entries) {
      const icon = svg("svg", { class: kind, viewBox: "-20 -18 40 38" }, ...(kind ? shapesOf(kind, 13) : []));
      byId("legend").append(html("span", {}, icon, name));
    }
  }

  /** @type {(twig: Twig, moment: Moment) => boolean} */
  isOnPath = ({ id }, { node }) => id <= node && node < this.recording.end[id];

  /** What the search knows of a try by now. @type {(twig: Twig, moment: Moment) => string} */
  kindOf = (twig, moment) => {
    const { id } = twig;
    const fate = this.recording.fate(id);
    if (id > moment.latest) return "future";
    if (twig.standsFor > 0 && twig.level > 0) return "node";
    const { nodes, solutions } = this.recording.below(id);
    if (!twig.isOpen && nodes > 0) return solutions > 0 ? "collapsed fruitful" : "collapsed";
    const isUnjudged = (fate === Fate.deadEnd || fate === Fate.jump) && moment.latest < this.recording.end[id] - 1;
    const isPlain = fate === Fate.branches || isUnjudged;
    if (isPlain) return this.isOnPath(twig, moment) ? "on-path" : "node";
    return fateClasses[fate];
  };

  /** Makes a twig's element and sets its width. @type {(twig: Twig, at: Moment) => SVGElement} */
  drawTwig = (twig, moment) => {
    const { recording } = this;
    const { id, standsFor } = twig;
    const kind = this.kindOf(twig, moment);
    const elision = twig.level === 0 ? `depth ${withCommas(standsFor)}` : `+${roughly(standsFor)}`;
    const label = standsFor > 0 ? elision : this.shortLabel(id);
    const halfWidth = Math.max(halfHeight, textWidth(label, 15) / 2 + 7);
    const group = svg("g", { class: kind, "data-try": id });
    let tip = recording.move(id).label;
    twig.width = 2 * halfWidth + 10;
    if (id === moment.subject) {
      const size = { width: 2 * halfWidth + 14, height: 2 * halfHeight + 14, rx: 12 };
      group.append(svg("rect", { class: "halo", x: -halfWidth - 7, y: -halfHeight - 7, ...size }));
    }
    group.append(...shapesOf(kind, halfWidth), svg("text", {}, label));
    if (kind.startsWith("collapsed")) {
      const { nodes, solutions } = recording.below(id);
      const size = roughly(nodes) + (solutions > 0 ? `★${roughly(solutions)}` : "");
      group.append(handleOf(twig, `Open ${label}`, svg("text", { class: "size", y: halfHeight + 9 }, size)));
      twig.width = Math.max(twig.width + 4, textWidth(size, 12) + 8);
      tip += `: ${subtreeWords(recording, id)}`;
    } else if (kind !== "future" && recording.remark(id)) {
      tip += `: ${recording.remark(id)}`;
    }
    if (twig.children.length > 0 && kind !== "future" && !this.isOnPath(twig, moment)) {
      const sign = svg("path", { class: "fold", d: `M-5 ${halfHeight + 4}h10v10h-10zm2 5h6` });
      group.append(handleOf(twig, `Close ${label}`, sign));
    }
    const { bound } = recording.facts(id);
    if (bound && standsFor === 0 && kind !== "future") {
      group.append(svg("text", { class: "aside bound", x: 5, y: -halfHeight - 7 }, bound));
      twig.width = Math.max(twig.width, 2 * textWidth(bound, 14) + 12);
    }
    group.append(svg("title", {}, tip));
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
    placeTwigs(twigs);

    // The height is that of the whole search, so that the scale holds still.
    const levels = Math.min(this.recording.nodesAtDepth.length - 1, maxLevels);
    const bounds = { left: 0, top: -30, right: 0, bottom: levels * levelHeight + 32 };
    const edges = { future: "", node: "", "on-path": "" };
    twigs.forEach((twig, i) => {
      const y = twig.level * levelHeight;
      groups[i].setAttribute("transform", `translate(${twig.x} ${y})`);
      bounds.left = Math.min(bounds.left, twig.x - twig.width / 2 - 6);
      bounds.right = Math.max(bounds.right, twig.x + twig.width / 2 + 6);
      bounds.bottom = Math.max(bounds.bottom, y + 32);
      if (twig.id === moment.subject || twig.id === moment.node) this.cursor = { x: twig.x, y };
      for (const child of twig.children) {
        const past = this.isOnPath(child, moment) ? "on-path" : "node";
        edges[child.id > moment.latest ? "future" : past] +=
          `M${twig.x} ${y}v${levelHeight - 24}H${child.x}v24`;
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
