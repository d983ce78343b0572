// The narration, the counters, the stack and the chart of nodes per depth.
import { byId, html } from "./dom.js";
import { countUpTo } from "./recording.js";
import { endingWords, narrate, withCommas } from "./words.js";

/** @import { Moment, Recording } from "./recording.js" */
/** @typedef {(recording: Recording, moment: Moment) => void} Panel */

const maxStackFrames = 100;
const maxProfileBars = 14;

/** @type {Panel} */
function drawNarration(recording, moment) {
  const { verb, text, tone } = narrate(recording, moment);
  byId("narration").className = tone;
  byId("verb").textContent = verb;
  byId("sentence").textContent = text;
  byId("ending").textContent = moment.step === recording.lastStep ? endingWords(recording) : "";
}

/** @type {Panel} */
function drawCounters(recording, { step, latest }) {
  const nodes = recording.nodesUpTo[latest];
  const counters = {
    tried: latest,
    nodes,
    rejected: latest + 1 - nodes,
    "dead-ends": countUpTo(recording.deadEndTries, latest),
    undos: step - latest,
    solutions: recording.solutionsUpTo[latest],
  };
  for (const [id, count] of Object.entries(counters)) byId(id).textContent = withCommas(count);
}

/** @type {Panel} */
function drawStack(recording, { node }) {
  const frames = recording.pathTo(node, maxStackFrames).map((id) =>
    html(
      "li",
      { "data-try": id },
      html("small", {}, `${recording.depth(id)}`),
      html("span", { class: "move" }, recording.name(id)),
      html("small", { title: "Its place among the candidates" }, id ? `#${recording.rank[id]}` : ""),
    ),
  );
  const stack = byId("stack");
  stack.replaceChildren(...frames);
  stack.scrollTop = stack.scrollHeight;
}

/** Each bar is the whole recording, filled as far as the search has come. @type {Panel} */
function drawProfile(recording, { node, latest }) {
  const depths = recording.nodesAtDepth;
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
    const look = { class: i === Math.floor(recording.depth(node) / span) ? "current" : "" };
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
export const panels = [drawNarration, drawCounters, drawProfile, drawStack];
