// What the page says: a sentence for each step.
import { Fate } from "./recording.js";

/** @import { Moment, Recording } from "./recording.js" */

/** The style sheet's class for each fate. */
export const fateClasses = ["node", "rejected", "dead-end", "solution", "pruned", "hit", "jump"];

/** For each mark of a cell, a vertex or an edge: its class, and what a screen reader says. */
export const markClasses = ["none", "placed", "given", "excluded", "blocked", "conflict", "deduced", "current"];
export const markWords = ["", "chosen", "given", "ruled out", "blocked", "in conflict", "deduced", "chosen last"];

export const withCommas = new Intl.NumberFormat("en-US").format;
export const roughly = new Intl.NumberFormat("en-US", { notation: "compact" }).format;

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${withCommas(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @type {(recording: Recording, id: number) => string} */
export function subtreeWords(recording, id) {
  const { nodes, solutions } = recording.below(id);
  return `${counted(nodes, "node")} and ${counted(solutions, "solution")} below it`;
}

/** @type {(recording: Recording, id: number) => string} */
function whyUndone(recording, id) {
  const fate = recording.fate(id);
  const hasChildren = recording.childCount[id] > 0;
  if (fate === Fate.pruned) return "it is pruned";
  if (fate === Fate.jump) return recording.remark(id);
  if (fate === Fate.deadEnd && recording.remark(id)) return `a dead end, as ${recording.remark(id)}`;
  if (fate === Fate.hit) return "its state is remembered";
  if (fate === Fate.deadEnd) {
    return `a dead end, as ${hasChildren ? "every candidate was rejected" : "it has no candidate"}`;
  }
  if (fate === Fate.branches && !hasChildren) return recording.remark(id) || "it is left for now";
  if (!hasChildren) return "on to look for more solutions";
  return `every candidate is tried, with ${subtreeWords(recording, id)}`;
}

/** @type {(recording: Recording, moment: Moment) => {verb: string, text: string, tone: string}} */
export function narrate(recording, { subject, isUndo }) {
  const [label, remark] = [recording.move(subject).label, recording.remark(subject)];
  const fate = recording.fate(subject);
  const tone = fateClasses[fate];
  if (isUndo) {
    const text = `${recording.name(subject)}: ${whyUndone(recording, subject)}`;
    if (fate === Fate.jump) return { verb: "Jump back", text, tone };
    return { verb: "Undo", text, tone: fate === Fate.deadEnd ? tone : "node" };
  }
  if (fate === Fate.rejected) return { verb: "Reject", text: `${label}: ${remark}`, tone };
  if (fate === Fate.solution) return { verb: "Solution", text: remark, tone };
  if (fate === Fate.pruned) return { verb: "Prune", text: `${label}: ${remark}`, tone };
  if (fate === Fate.hit) return { verb: "Hit", text: `${label}: ${remark}`, tone };
  if (fate === Fate.deadEnd && recording.childCount[subject] === 0) {
    return { verb: "Dead end", text: label.endsWith(remark) ? label : `${label}: ${remark}`, tone };
  }
  const { bound } = recording.facts(subject);
  const limit = bound ? ` (bound ${bound})` : "";
  if (subject > 0) return { verb: "Apply", text: label + limit, tone: "on-path" };
  return { verb: "Start", text: `with no move made${limit}. Press Step or Play.`, tone: "on-path" };
}

/** At the last step. @param {Recording} recording */
export function endingWords(recording) {
  const found = counted(recording.solutionsUpTo[recording.size - 1], "solution");
  const isCut = recording.data.notes.some((note) => note.startsWith("Cut"));
  return `The ${isCut ? "recording ends here" : "search has ended"}, with ${found}.`;
}
