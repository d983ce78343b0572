// What the page says: a sentence for each step.
import { Act, Fate } from "./recording.js";

/** @import { Moment, Recording } from "./recording.js" */

/** The style sheet's class for each fate. */
export const fateClasses = [
  "node", "rejected", "dead-end", "solution", "pruned", "hit", "jump", "waiting", "discarded",
];

/** For each mark of a cell, a vertex or an edge: its class, and what a screen reader says. */
export const markClasses = ["none", "placed", "given", "excluded", "blocked", "conflict", "deduced", "current"];
export const markWords = ["", "chosen", "given", "ruled out", "blocked", "in conflict", "deduced", "chosen last"];

export const withCommas = new Intl.NumberFormat("en-US").format;
export const roughly = new Intl.NumberFormat("en-US", { notation: "compact" }).format;

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${withCommas(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @type {(recording: Recording, id: number, moment: Moment) => string} */
export function subtreeWords(recording, id, moment) {
  const { nodes, solutions } = recording.below(id, moment);
  return `${counted(nodes, "node")} and ${counted(solutions, "solution")} below it`;
}

/** As the program's reasons name an earlier node. @type {(recording: Recording, id: number) => string} */
export const tryWords = (recording, id) =>
  recording.depth(id) <= recording.rootDepth ? "the root" : `try ${withCommas(recording.tryNumber(id))}`;

/** @type {(recording: Recording, moment: Moment) => string} */
function whyUndone(recording, moment) {
  const id = moment.subject;
  const fate = recording.fate(id);
  const hasChildren = recording.childCount[id] > 0;
  if (fate === Fate.pruned) return "it is pruned";
  if (fate === Fate.jump) return recording.remark(id);
  if (fate === Fate.deadEnd && recording.remark(id)) return `a dead end, as ${recording.remark(id)}`;
  if (fate === Fate.hit) return "its state is remembered";
  if (fate === Fate.deadEnd) {
    return `a dead end, as ${hasChildren ? "every candidate was rejected" : "it has no candidate"}`;
  }
  if (!hasChildren) return fate === Fate.solution ? "on to look for more solutions" : "the round is over";
  // A round may end in the middle of its tree, so its last moves are undone with candidates left.
  const isLastOfRound = recording.data.hasRounds && recording.lastBelow[recording.roundOf(id)] === moment.latest;
  return `${isLastOfRound ? "the round is over" : "every candidate is tried"}, with ${subtreeWords(recording, id, moment)}`;
}

/** @typedef {{verb: string, text: string, tone: string}} Narration */

/** @type {(recording: Recording, id: number) => string} */
function factsInBrackets(recording, id) {
  const { words } = recording.facts(id);
  return words ? ` (${words})` : "";
}

/** @type {(recording: Recording, id: number) => Narration} */
function narrateTry(recording, id) {
  const [{ label }, remark, fate] = [recording.move(id), recording.remark(id), recording.fate(id)];
  const tone = fateClasses[fate];
  const move = label + factsInBrackets(recording, id);
  if (fate === Fate.rejected) return { verb: "Reject", text: `${label}: ${remark}`, tone };
  if (fate === Fate.solution) return { verb: "Solution", text: remark, tone };
  if (fate === Fate.pruned) return { verb: "Prune", text: `${move}: ${remark}`, tone };
  if (fate === Fate.hit) return { verb: "Hit", text: `${move}: ${remark}`, tone };
  const waits = recording.queued.has(id);
  if (fate === Fate.deadEnd && recording.childCount[id] === 0 && !waits) {
    return { verb: "Dead end", text: label.endsWith(remark) ? move : `${move}: ${remark}`, tone };
  }
  if (id === 0) {
    return { verb: "Start", text: `with no move made${factsInBrackets(recording, id)}. Press Step or Play.`, tone: "on-path" };
  }
  if (recording.depth(id) === recording.rootDepth) return { verb: "Begin", text: move, tone: "on-path" };
  if (waits) return { verb: "Queue", text: move, tone: "waiting" };
  return { verb: "Apply", text: move, tone: "on-path" };
}

/** @type {(recording: Recording, moment: Moment) => Narration} */
export function narrate(recording, moment) {
  const { subject, act } = moment;
  if (act === Act.make) return narrateTry(recording, subject);
  const fate = recording.fate(subject);
  if (act === Act.undo) {
    const text = `${recording.name(subject)}: ${whyUndone(recording, moment)}`;
    const landsHere = recording.causesAt(moment).includes(subject);
    if (fate === Fate.jump) return { verb: landsHere ? "Jump back to" : "Jump back over", text, tone: "jump" };
    return { verb: "Undo", text, tone: fate === Fate.deadEnd ? "dead-end" : "node" };
  }
  const isRoot = recording.depth(subject) === recording.rootDepth;
  const node = tryWords(recording, subject) + (isRoot ? "" : `, ${recording.name(subject)}`) + factsInBrackets(recording, subject);
  if (act === Act.discard) return { verb: "Discard", text: `${node}: ${recording.exitRemark(subject)}`, tone: "discarded" };
  const expansion = `${node}: it is first in the queue`;
  if (fate !== Fate.deadEnd || recording.childCount[subject] > 0) return { verb: "Expand", text: expansion, tone: "on-path" };
  return { verb: "Expand", text: `${expansion}, and ${whyUndone(recording, moment)}`, tone: "dead-end" };
}

/** Empty unless the search seeks an optimum. @type {(recording: Recording, moment: Moment) => string} */
export function bestWords(recording, { step, latest }) {
  const { improvements, provesOptimum } = recording.data;
  if (improvements.length === 0) return "";
  const found = improvements.filter(([id]) => id <= latest);
  if (found.length === 0) return "No solution so far.";
  const [id, measure] = found[found.length - 1];
  const best = `${measure}, from ${tryWords(recording, id)}`;
  if (found.length < improvements.length) return `Best so far: ${best}. A better one will come.`;
  if (!provesOptimum) return `Best so far: ${best}. It is not proved to be the optimum.`;
  if (step === recording.lastStep) return `The optimum: ${best}.`;
  return `Best so far: ${best}. The rest of the search proves it the optimum.`;
}

/** At the last step. @param {Recording} recording */
export function endingWords(recording) {
  const found = counted(recording.solutionsSoFar(recording.size - 1), "solution");
  const isCut = recording.data.notes.some((note) => note.startsWith("Cut"));
  return `The ${isCut ? "recording ends here" : "search has ended"}, with ${found}.`;
}
