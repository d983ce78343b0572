// Labels short enough for a node of the tree, which still tell siblings apart.

/** @import { Recording } from "./recording.js" */

const maxLabelColumns = 18;

/** A Chinese letter is as wide as two others. @param {string[]} letters */
const columnsOf = (letters) => letters.reduce((sum, letter) => sum + (letter > "\u2e7f" ? 2 : 1), 0);

/** @type {(letters: string[], columns: number) => string} */
function cutTo(letters, columns) {
  const kept = letters.slice(0, columns);
  while (columnsOf(kept) > columns) kept.pop();
  return kept.join("") + (kept.length < letters.length ? "…" : "");
}

/** @type {(one: string[], other?: string[]) => number} */
function sharedStart(one, other = []) {
  const first = one.findIndex((letter, i) => letter !== other[i]);
  return first < 0 ? one.length : first;
}

/**
 * Each keeps its start, and the part from where it differs from its nearest sibling.
 * @param {string[]} labels
 * @returns {Map<string, string>}
 */
function shortenSiblings(labels) {
  const sorted = [...new Set(labels)].sort().map((label) => [...label]);
  const shortened = sorted.map((letters, i) => {
    const shared = Math.max(sharedStart(letters, sorted[i - 1]), sharedStart(letters, sorted[i + 1]));
    if (columnsOf(letters) <= maxLabelColumns) return letters.join("");
    if (columnsOf(letters.slice(0, shared + 1)) <= maxLabelColumns) return cutTo(letters, maxLabelColumns);
    return cutTo(letters, 6) + cutTo(letters.slice(shared - 2), maxLabelColumns - 6);
  });
  const areDistinct = new Set(shortened).size === shortened.length;
  return new Map(sorted.map((letters, i) => [letters.join(""), areDistinct ? shortened[i] : letters.join("")]));
}

/**
 * "row 3, column 2" becomes "3,2", or just "2" where the depth tells the row.
 * @param {Recording} recording
 * @returns {(id: number) => string}
 */
export function labelShortener(recording) {
  /** The cell after which a move is named, counted from 1. @param {number} id */
  function squareOf(id) {
    const { cell, besideCell } = recording.move(id);
    if (!cell || besideCell === undefined) return undefined;
    return { row: cell[0] + 1, column: cell[1] + 1, rest: besideCell };
  }
  const sample = Array.from({ length: Math.min(recording.size, 5000) }, (_, id) => id);
  const goesByRows = sample.every((id) => (squareOf(id)?.row ?? recording.depth(id)) === recording.depth(id));

  /** @param {number} id */
  function plainLabel(id) {
    const square = squareOf(id);
    if (!square) return recording.name(id).replace(" = ", "=");
    const { row, column, rest } = square;
    if (rest.startsWith(":")) return `${row},${column}${rest}`;
    return goesByRows ? `${column}` : `${row},${column}`;
  }

  /** By parent. @type {Map<number, Map<string, string>>} */
  const families = new Map();
  return (id) => {
    const [label, parent] = [plainLabel(id), recording.parent[id]];
    if (columnsOf([...label]) <= maxLabelColumns) return label;
    if (!families.has(parent)) families.set(parent, shortenSiblings(recording.children(parent).map(plainLabel)));
    return families.get(parent)?.get(label) ?? label;
  };
}
