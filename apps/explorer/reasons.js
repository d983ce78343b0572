// Lists what was inferred at a step: every reason with its losses, and for AC-3 the queue after each.
import { byId, html } from "./dom.js";
import { Act } from "./recording.js";
import { counted } from "./words.js";

/** @import { Inference, Moment, Recording } from "./recording.js" */
/** @typedef {Inference & {key: string}} Reason The key is the letter that its cells carry. */

/** a to z, then aa, ab and so on. @type {(index: number) => string} */
const letterOf = (index) => (index < 26 ? "" : letterOf(Math.floor(index / 26) - 1)) + String.fromCharCode(97 + (index % 26));

/** Joins the losses of one reason, unless the steps come from a queue and so their order matters. @param {Inference[]} steps */
function byReason(steps) {
  if (steps.some((step) => step.queue !== undefined)) return steps;
  /** @type {Map<string, Inference>} */
  const merged = new Map();
  for (const { reason, loss, cells } of steps) {
    const before = merged.get(reason);
    const losses = before ? { loss: `${before.loss}; ${loss}`, cells: [...before.cells, ...cells] } : { loss, cells };
    merged.set(reason, { reason, ...losses });
  }
  return [...merged.values()];
}

/** @param {Reason} reason */
function itemOf({ key, reason, loss, queue }) {
  const outcome = loss || (queue === undefined ? "" : "no change");
  const item = html("li", { class: loss ? "" : "idle" }, html("b", {}, key), ` ${reason}${outcome && ": "}${outcome}`);
  if (queue !== undefined) item.append(html("small", {}, `; queue: ${queue || "empty"}`));
  return item;
}

export class Reasons {
  /** @param {Recording} recording */
  constructor(recording) {
    this.recording = recording;
    /** Told which reasons the board is to mark: the one under the pointer, or all. @type {(reasons: Reason[]) => void} */
    this.onPoint = () => {};
    const { facts } = recording.data;
    byId("reason-panel").hidden = !facts.some(({ steps }) => steps);
    byId("reasons").classList.toggle("queued", facts.some(({ steps }) => steps?.[0].queue !== undefined));
  }

  /** @type {(moment: Moment) => Reason[]} */
  draw = ({ subject, node, act }) => {
    const hasArrived = subject === node && act === Act.make;
    const steps = byReason((hasArrived && this.recording.facts(node).steps) || []);
    const losing = new Map(steps.filter((step) => step.loss).map((step, i) => [step, letterOf(i)]));
    const reasons = steps.map((step) => ({ ...step, key: (steps.length > 1 && losing.get(step)) || "" }));
    const items = reasons.map((reason) => {
      const item = itemOf(reason);
      item.addEventListener("pointerenter", () => this.onPoint([reason]));
      item.addEventListener("pointerleave", () => this.onPoint(reasons));
      return item;
    });
    byId("reasons").replaceChildren(...items);
    byId("reasons").scrollTop = 0;
    const noun = steps[0]?.queue === undefined ? "reason" : "revision";
    byId("reason-count").textContent = steps.length > 0 ? counted(steps.length, noun) : "none at this step";
    return reasons;
  };
}
