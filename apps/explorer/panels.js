// The narration, the counters, the stack, the queue and the chart of nodes per depth.
import { byId, html } from "./dom.js";
import { Fate, countUpTo } from "./recording.js";
import { bestWords, endingWords, narrate, tryWords, withCommas } from "./words.js";

/** @import { Moment, Recording } from "./recording.js" */
/** @typedef {(recording: Recording, moment: Moment) => void} Panel */

const maxStackFrames = 100;
const maxQueueRows = 100;
const maxProfileBars = 14;

/** @type {Panel} */
function drawNarration(recording, moment) {
  const { verb, text, tone } = narrate(recording, moment);
  byId("narration").className = tone;
  byId("verb").textContent = verb;
  byId("sentence").textContent = text;
  byId("ending").textContent = moment.step === recording.lastStep ? endingWords(recording) : "";

  const [earlier] = recording.fate(moment.subject) === Fate.jump ? [] : recording.causesAt(moment);
  byId("earlier").hidden = earlier === undefined;
  if (earlier !== undefined) byId("earlier").textContent = `Go to ${tryWords(recording, earlier)}`;
}

/** The round, and the best solution so far. @type {Panel} */
function drawStanding(recording, moment) {
  const round = recording.data.hasRounds ? recording.roundOf(moment.latest) : 0;
  byId("round").textContent = round > 0 ? `This is ${recording.name(round)}.` : "";
  byId("best").textContent = bestWords(recording, moment);
}

/** These are the counters of --stats. @type {Panel} */
function drawCounters(recording, { step, latest }) {
  const counters = {
    tried: recording.tryNumber(latest),
    nodes: recording.nodesUpTo[latest] - recording.rootDepth,
    rejected: latest + 1 - recording.nodesUpTo[latest],
    "dead-ends": countUpTo(recording.deadEndSteps, step),
    undos: recording.data.queue ? countUpTo(recording.expansionSteps, step) : recording.undosUpTo(step),
    solutions: recording.solutionsSoFar(latest),
  };
  for (const [id, count] of Object.entries(counters)) byId(id).textContent = withCommas(count);
}

/** @type {Panel} */
function drawStack(recording, moment) {
  const causes = recording.causesAt(moment);
  const frames = recording.pathTo(moment.node, maxStackFrames).map((id) => {
    const depth = recording.depth(id) - recording.rootDepth;
    return html(
      "li",
      { "data-try": id, class: causes.includes(id) ? "blamed" : "" },
      html("small", {}, depth < 0 ? "" : `${depth}`),
      html("span", { class: "move" }, recording.name(id)),
      html("small", { title: "Its place among the candidates" }, depth > 0 ? `no. ${recording.rank[id]}` : ""),
    );
  });
  const stack = byId("stack");
  stack.replaceChildren(...frames);
  stack.scrollTop = stack.scrollHeight;
}

/** What waits, the foremost first, and what was discarded, the latest first. @type {Panel} */
function drawQueue(recording, moment) {
  if (!recording.data.queue) return;
  /** @type {(listId: string, first: number[], count: number) => void} */
  function list(listId, first, count) {
    const rows = first.map((id) =>
      html(
        "li",
        { "data-try": id, class: id === moment.subject ? "subject" : "" },
        html("small", {}, tryWords(recording, id)),
        html("span", { class: "move" }, recording.name(id)),
        html("b", {}, recording.facts(id).bound ?? ""),
      ),
    );
    if (count > first.length) rows.push(html("li", {}, `and ${withCommas(count - first.length)} more`));
    byId(listId).replaceChildren(...rows);
    byId(`${listId}-size`).textContent = withCommas(count);
  }
  const waiting = recording.waiting(moment);
  list("queue", waiting.slice(0, maxQueueRows), waiting.length);
  const count = countUpTo(recording.discardSteps, moment.step);
  const steps = recording.discardSteps.slice(Math.max(0, count - maxQueueRows), count).reverse();
  list("discarded", steps.map((step) => recording.subjectOf[step]), count);
}

/** Each bar is the whole recording, filled as far as the search has come. @type {Panel} */
function drawProfile(recording, { node, latest }) {
  const depths = recording.nodesAtDepth.slice(recording.rootDepth);
  const span = Math.ceil(depths.length / maxProfileBars);
  const bars = [];
  for (let first = 0; first < depths.length; first += span) {
    const last = Math.min(first + span, depths.length) - 1;
    const name = last > first ? `${first}–${last}` : `${first}`;
    const bar = { name, total: 0, soFar: 0 };
    for (let depth = first; depth <= last; depth++) {
      bar.total += depths[depth].length;
      bar.soFar += countUpTo(depths[depth], latest);
    }
    bars.push(bar);
  }
  const most = Math.max(...bars.map((bar) => bar.total));
  const cells = bars.flatMap(({ name, total, soFar }, i) => {
    const look = { class: i === Math.floor((recording.depth(node) - recording.rootDepth) / span) ? "current" : "" };
    const filling = html("div", { class: "so-far", style: `width: ${(100 * soFar) / total}%` });
    const title = `${withCommas(soFar)} of ${withCommas(total)}`;
    const room = `min-width: ${withCommas(most).length}ch`;
    return [
      html("span", look, name),
      html("div", { class: "total", style: `width: ${(100 * total) / most}%`, title }, filling),
      html("span", { ...look, style: room }, withCommas(soFar)),
    ];
  });
  byId("profile").replaceChildren(...cells);
}

// The stack comes last: it scrolls within the room that the others leave.
export const panels = [drawNarration, drawStanding, drawCounters, drawProfile, drawQueue, drawStack];
