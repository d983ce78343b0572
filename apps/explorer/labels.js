// Labels for the nodes of the tree. A long name takes more lines, and is never cut.

/** @import { Recording } from "./recording.js" */

const lineColumns = 18;

/** A Chinese letter is as wide as two others. @param {string} text */
const columnsOf = (text) => [...text].reduce((sum, letter) => sum + (letter > "\u2e7f" ? 2 : 1), 0);

/**
 * Breaks a text between words or Chinese letters, and in a word only if that is longer than a line.
 * @param {string} text
 * @param {number} mostLines If it would take more, the lines get longer.
 * @returns {string[]} Joined, they are the text.
 */
export function wrapped(text, mostLines) {
  const words = text.match(new RegExp(`[^ \\u2e80-\\u{10ffff}]{1,${lineColumns}} *|. *`, "gu")) ?? [];
  for (let room = Math.max(lineColumns, Math.ceil(columnsOf(text) / mostLines)); ; room += 2) {
    const lines = [""];
    for (const word of words) {
      const longer = lines[lines.length - 1] + word;
      if (columnsOf(longer.trimEnd()) <= room) lines[lines.length - 1] = longer;
      else lines.push(word);
    }
    if (lines.length <= mostLines) return lines;
  }
}

/**
 * "row 3, column 2" becomes "3,2", or just "2" where the depth tells the row.
 * @param {Recording} recording
 * @returns {(id: number) => string}
 */
export function labeler(recording) {
  /** The cell after which a move is named, counted from 1. @param {number} id */
  function squareOf(id) {
    const { cell, besideCell } = recording.move(id);
    if (!cell || besideCell === undefined) return undefined;
    return { row: cell[0] + 1, column: cell[1] + 1, rest: besideCell };
  }
  const sample = Array.from({ length: Math.min(recording.size, 5000) }, (_, id) => id);
  const goesByRows = sample.every((id) => [undefined, recording.depth(id) - recording.rootDepth].includes(squareOf(id)?.row));

  return (id) => {
    const square = squareOf(id);
    if (!square) return recording.name(id).replace(" = ", "=");
    const { row, column, rest } = square;
    if (rest.startsWith(":")) return `${row},${column}${rest}`;
    return goesByRows ? `${column}` : `${row},${column}`;
  };
}
