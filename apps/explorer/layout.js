// Chooses the part of the tree to show, which stays small in a search of any size, and places it.
import { clamp } from "./dom.js";
import { Fate, countUpTo } from "./recording.js";

/** @import { Moment, Recording } from "./recording.js" */

/**
 * @typedef {object} Twig A try on the screen.
 * @property {number} id
 * @property {number} standsFor If above 0, it is drawn in place of this many siblings or ancestors.
 * @property {boolean} isOnPath
 * @property {boolean} isOpen Whether its children are shown.
 * @property {boolean} isFolded Whether it has children that are not.
 * @property {Twig[]} children
 * @property {number} level
 * @property {number} width With its gap.
 * @property {number} x
 */

/**
 * @typedef {object} Folding
 * @property {boolean} collapses Whether to close every subtree off the path.
 * @property {boolean} hidesRejected
 * @property {Map<number, boolean>} opened The subtrees that the reader has opened or closed.
 */

export const maxLevels = 30;
const maxSiblings = 30;
const maxTwigs = 1000;
const maxWaitingShown = 12;

/**
 * Which nodes are open. The path always is. Then as many as fit open, level by level, and those
 * that the search has reached come before those that it has not.
 * @param {number[]} path
 * @param {number} latest
 * @param {(id: number) => number[]} childrenOf
 */
function openAsManyAsFit(path, latest, childrenOf) {
  const open = new Set(path);
  /** @type {number[][]} */
  const [reached, future] = [[], []];
  let room = maxTwigs;
  /** @param {number[]} children */
  function show(children) {
    room -= children.length;
    for (const child of children) (child <= latest ? reached : future).push(child);
  }
  for (const id of path) show(childrenOf(id).slice(0, maxSiblings + 2));
  for (const candidates of [reached, future]) {
    for (const id of candidates) {
      const children = open.has(id) ? [] : childrenOf(id);
      if (children.length === 0 || children.length > room) continue;
      open.add(id);
      show(children);
    }
  }
  return open;
}

/** No subtree is finished while a node of it waits. This gives those above the foremost. @type {(recording: Recording, moment: Moment) => Set<number>} */
function aboveWaitingNodes(recording, moment) {
  const foremost = recording.waiting(moment).slice(0, maxWaitingShown);
  return new Set(foremost.flatMap((id) => recording.pathTo(id, maxLevels).slice(0, -1)));
}

/**
 * @param {Recording} recording
 * @param {Moment} moment
 * @param {Folding} folding
 * @returns {Twig[]} In preorder.
 */
export function chooseTwigs(recording, moment, { collapses, hidesRejected, opened }) {
  const showsAll = !collapses && recording.size <= maxTwigs;
  const path = recording.pathTo(moment.node, showsAll ? Infinity : maxLevels);
  /** @param {number} id */
  const childrenOf = (id) => recording.children(id).filter((child) => !hidesRejected || recording.fate(child) !== Fate.rejected);
  const fitting = collapses || showsAll ? new Set() : openAsManyAsFit(path, moment.latest, childrenOf);
  const unfinished = aboveWaitingNodes(recording, moment);
  /** @type {Twig[]} */
  const twigs = [];

  /** @type {(id: number, level: number, standsFor: number) => Twig} */
  function addTwig(id, level, standsFor) {
    const isOnPath = path[level] === id;
    const twig = { id, standsFor, level, isOnPath, isOpen: false, isFolded: false, children: [], width: 0, x: 0 };
    twigs.push(twig);
    return twig;
  }

  /** @type {(id: number, level: number) => Twig} */
  function grow(id, level) {
    const twig = addTwig(id, level, level === 0 ? recording.depth(id) : 0);
    const fits = showsAll || fitting.has(id);
    twig.isOpen = twig.isOnPath || ((id <= moment.latest ? opened.get(id) : undefined) ?? (fits || unfinished.has(id)));
    const hasMore = hidesRejected ? recording.nodesBelow[id] > 0 : recording.childCount[id] > 0;
    twig.isFolded = !twig.isOpen && hasMore && recording.firstChild[id] <= moment.latest;
    if (!twig.isOpen) return twig;

    const children = childrenOf(id);
    const place = twig.isOnPath ? countUpTo(children, (path[level + 1] ?? moment.subject) - 1) : 0;
    const isWhole = showsAll || (fits && !twig.isOnPath) || children.length <= maxSiblings + 2;
    const shown = isWhole ? children.length : maxSiblings;
    // The window moves ten at a time, so that it mostly stands still.
    const first = clamp(10 * Math.floor(place / 10) - 10, 0, children.length - shown);
    const rest = children.length - first - shown;
    if (first > 0) twig.children.push(addTwig(children[first - 1], level + 1, first));
    for (const child of children.slice(first, first + shown)) twig.children.push(grow(child, level + 1));
    if (rest > 0) twig.children.push(addTwig(children[first + shown], level + 1, rest));
    return twig;
  }

  grow(path[0], 0);
  return twigs;
}

/**
 * Packs the subtrees side by side, and sets each `x` from its parent's.
 * @param {Twig} twig
 * @returns {number[][]} The left and right edge of each level.
 */
function pack(twig) {
  /** @type {number[][]} */
  const outline = [];
  for (const child of twig.children) {
    const edges = pack(child);
    const overlaps = edges.slice(0, outline.length).map(([left], i) => outline[i][1] - left);
    child.x = Math.max(0, ...overlaps);
    edges.forEach(([left, right], i) => {
      outline[i] = [outline[i]?.[0] ?? left + child.x, right + child.x];
    });
  }
  const middle = (twig.children.at(-1)?.x ?? 0) / 2;
  for (const child of twig.children) child.x -= middle;
  const below = outline.map(([left, right]) => [left - middle, right - middle]);
  return [[-twig.width / 2, twig.width / 2], ...below];
}

/**
 * Sets each `x`, given each `width`.
 * @param {Twig[]} twigs
 * @param {boolean} isOneWalk If not, the rows are too wide or too many to be centered.
 */
export function placeTwigs(twigs, isOneWalk) {
  pack(twigs[0]);
  // With one family on each level, centered rows stand still while the path swings through them.
  const parents = twigs.filter((twig) => twig.children.length > 0);
  const isLadder = isOneWalk && new Set(parents.map((twig) => twig.level)).size === parents.length;
  for (const parent of parents) {
    let left = -parent.children.reduce((sum, child) => sum + child.width, 0) / 2;
    for (const child of parent.children) {
      child.x = isLadder ? left + child.width / 2 : child.x + parent.x;
      left += child.width;
    }
  }
}
