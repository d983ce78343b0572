// The one cursor that every view follows, and the buttons and keys that move it.
import { Camera } from "./camera.js";
import { byId, clamp, html, inputById } from "./dom.js";
import { exportedTree } from "./export.js";
import { panels } from "./panels.js";
import { StateView } from "./state_view.js";
import { TreeView } from "./tree_view.js";
import { Fate, Recording, countUpTo } from "./recording.js";
import { counted, withCommas } from "./words.js";

const maxTriesShownWhole = 70;

const recording = new Recording(JSON.parse(byId("recording").textContent ?? ""));
const treeView = new TreeView(recording);
const stateView = new StateView(recording);
const camera = new Camera(treeView, follow);
const [scrubber, speed, collapse, hide] = ["scrubber", "speed", "collapse", "hide"].map(inputById);
/** @type {Map<number, boolean>} */
const opened = new Map();

let now = recording.at(0);
let animation = 0;
let addressTimer = 0;

/** @param {number} step */
function show(step) {
  now = recording.at(clamp(step, 0, recording.lastStep));
  for (const panel of panels) panel(recording, now);
  stateView.draw(now);
  treeView.draw(now, { collapses: collapse.checked, hidesRejected: hide.checked, opened });
  camera.aim();
  scrubber.value = `${now.step}`;
  scrubber.ariaValueText = byId("position").textContent =
    `step ${withCommas(now.step)} of ${withCommas(recording.lastStep)}`;
  for (const { id, target } of actions) {
    if (id && target) byId(id).setAttribute("aria-disabled", `${destination(target) === now.step}`);
  }
  if (location.protocol === "about:") return; // a notebook's frame has no address of its own
  // Browsers refuse an address that changes many times a second.
  addressTimer ||= setTimeout(() => {
    addressTimer = 0;
    history.replaceState(null, "", `#step=${now.step}`);
  }, 320);
}

/** The next step in one direction, past the rejections if they are hidden. @type {(step: number, by: number) => number} */
function stepFrom(step, by) {
  const isHidden = () => hide.checked && recording.fate(recording.subjectOf[step]) === Fate.rejected;
  do step += by;
  while (step > 0 && step < recording.lastStep && isHidden());
  return step;
}

/** @param {number} step */
function goTo(step) {
  setPlaying(false);
  show(step);
}

/** Opens a subtree, or closes it. @param {number} id */
function fold(id) {
  opened.set(id, !treeView.twigs.get(id)?.isOpen);
  show(now.step);
}

/** A click on a try goes there, and one on the handle under it folds it. @param {Element} target */
function follow(target) {
  const toFold = target.closest("[data-fold]")?.getAttribute("data-fold");
  const id = target.closest("[data-try]")?.getAttribute("data-try");
  if (toFold) fold(Number(toFold));
  else if (id) goTo(recording.stepOf[Number(id)]);
}

/** The finished subtree that the cursor has last left. */
function foldLatest() {
  const finished = recording.children(now.node).filter((id) => id <= now.latest && recording.childCount[id] > 0);
  const id = finished.at(-1);
  if (id) fold(id);
}

const stepsPerSecond = () => 2 ** speed.valueAsNumber;

/** @param {boolean} plays */
function setPlaying(plays) {
  cancelAnimationFrame(animation);
  animation = 0;
  byId("play").textContent = plays ? "Pause" : "Play";
  byId("narration").setAttribute("aria-live", plays ? "off" : "polite");
  if (!plays) return;
  if (now.step === recording.lastStep) show(0);
  let [due, before] = [0, performance.now()];
  animation = requestAnimationFrame(function advance(time) {
    due += (clamp(time - before, 0, 250) / 1000) * stepsPerSecond();
    before = time;
    if (due >= 1) show(stepFrom(now.step + Math.floor(due) - 1, 1));
    due %= 1;
    if (now.step === recording.lastStep) setPlaying(false);
    else animation = requestAnimationFrame(advance);
  });
}

/** @param {number} change */
function changeSpeed(change) {
  speed.valueAsNumber += change;
  speed.ariaValueText = byId("speed-text").textContent = `${counted(stepsPerSecond(), "step")}/s`;
}

/** @param {boolean} collapses */
function setCollapsing(collapses) {
  collapse.checked = collapses;
  opened.clear();
  show(now.step);
}

/** @param {boolean} hides */
function setHiding(hides) {
  hide.checked = hides;
  show(now.step);
}

function exportTree() {
  const { title, notes } = recording.data;
  const where = `At ${byId("position").textContent}.${hide.checked ? " Rejected tries are hidden." : ""}`;
  const href = URL.createObjectURL(new Blob([exportedTree([title, where, ...notes])], { type: "image/svg+xml" }));
  html("a", { href, download: `tree-step-${now.step}.svg` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** One step, or past the whole subtree if that step would enter one. */
function stepOver() {
  const next = recording.at(Math.min(stepFrom(now.step, 1), recording.lastStep));
  return next.node === next.subject ? recording.undoStepOf[next.node] : next.step;
}

/** @param {number} offset */
function siblingStep(offset) {
  const siblings = now.subject > 0 ? recording.children(recording.parent[now.subject]) : [];
  return recording.stepOf[siblings[recording.rank[now.subject] - 1 + offset]];
}

const { solutionSteps } = recording;
const nextSolution = () => solutionSteps[countUpTo(solutionSteps, now.step)];
const previousSolution = () => solutionSteps[countUpTo(solutionSteps, now.step - 1) - 1];
const parentStep = () => recording.stepOf[recording.parent[now.subject]];
const keyDialog = /** @type {HTMLDialogElement} */ (byId("keys"));
const switchTheme = () => document.documentElement.classList.toggle("dark");

/** @typedef {() => number | undefined} Target */

/** @param {Target} target */
const destination = (target) => clamp(target() ?? now.step, 0, recording.lastStep);

/**
 * Each has a key, may have a button, and either names a step or runs something.
 * @type {{key: string, does: string, id?: string, target?: Target, run?: () => void}[]}
 */
const actions = [
  { key: "→", does: "Step forward", id: "forward", target: () => stepFrom(now.step, 1) },
  { key: "←", does: "Step back", id: "back", target: () => stepFrom(now.step, -1) },
  { key: "↓", does: "Step over the next subtree", id: "over", target: stepOver },
  { key: "↑", does: "Step out of this node", id: "out", target: () => recording.undoStepOf[now.node] },
  { key: "N", does: "Next solution", id: "next-solution", target: nextSolution },
  { key: "B", does: "Previous solution", id: "previous-solution", target: previousSolution },
  { key: "Home", does: "First step", id: "start", target: () => 0 },
  { key: "End", does: "Last step", id: "end", target: () => recording.lastStep },
  { key: "P", does: "Go to the parent", target: parentStep },
  { key: "[", does: "Go to the sibling before", target: () => siblingStep(-1) },
  { key: "]", does: "Go to the sibling after", target: () => siblingStep(1) },
  { key: "Space", does: "Play or pause", id: "play", run: () => setPlaying(animation === 0) },
  { key: ">", does: "Faster", run: () => changeSpeed(1) },
  { key: "<", does: "Slower", run: () => changeSpeed(-1) },
  { key: "+", does: "Zoom in", id: "zoom-in", run: () => camera.zoom(1.3) },
  { key: "-", does: "Zoom out", id: "zoom-out", run: () => camera.zoom(1 / 1.3) },
  { key: "F", does: "Fit the tree", id: "fit", run: () => camera.fit() },
  { key: "Shift+←", does: "Pan left", run: () => camera.pan(80, 0) },
  { key: "Shift+→", does: "Pan right", run: () => camera.pan(-80, 0) },
  { key: "Shift+↑", does: "Pan up", run: () => camera.pan(0, 80) },
  { key: "Shift+↓", does: "Pan down", run: () => camera.pan(0, -80) },
  { key: "C", does: "Collapse finished subtrees", run: () => setCollapsing(!collapse.checked) },
  { key: "O", does: "Open or close the subtree last left", run: foldLatest },
  { key: "R", does: "Hide or show rejected tries", run: () => setHiding(!hide.checked) },
  { key: "E", does: "Export the tree as SVG", id: "export", run: exportTree },
  { key: "T", does: "Light or dark theme", id: "theme", run: switchTheme },
  { key: "?", does: "Show the keys", id: "help", run: () => keyDialog.showModal() },
];

/** @param {typeof actions[number]} action */
const perform = ({ target, run }) => (target ? goTo(destination(target)) : run?.());

/** The key as `actions` names it, unless the browser or a control needs it. */
function keyName(/** @type {KeyboardEvent} */ event) {
  const isCommand = event.metaKey || event.ctrlKey !== event.altKey; // both together are AltGr
  if (isCommand || keyDialog.open) return undefined;
  const focused = /** @type {Element} */ (event.target);
  if (event.key === " ") return focused.matches("button, [type=checkbox], [data-fold]") ? undefined : "Space";
  if (focused.matches("[type=range]") && /^(Arrow|Page|Home|End)/.test(event.key)) return undefined;
  const arrow = { ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓" }[event.key];
  if (arrow) return (event.shiftKey ? "Shift+" : "") + arrow;
  if (event.key === "=") return "+";
  return event.key.length === 1 ? event.key.toUpperCase() : event.key;
}

const stepInAddress = () => Number(/^#step=(\d+)/i.exec(location.hash.replaceAll(/[,_']|%2[0C7]/gi, ""))?.[1] ?? 0);

for (const action of actions) {
  const { id, key, does } = action;
  byId("key-table").append(html("tr", {}, html("th", {}, key), html("td", {}, does)));
  if (!id) continue;
  byId(id).title = `${does} (${key})`;
  byId(id).addEventListener("click", () => perform(action));
}
addEventListener("keydown", (event) => {
  const action = actions.find(({ key }) => key === keyName(event));
  if (!action) return;
  event.preventDefault();
  perform(action);
});
// A control that was clicked gives the keys back, so that Space plays instead of pressing it again.
addEventListener("click", (event) => {
  if (event.detail > 0 && document.activeElement instanceof HTMLElement) document.activeElement.blur();
});
addEventListener("hashchange", () => goTo(stepInAddress()));
scrubber.addEventListener("input", () => goTo(scrubber.valueAsNumber));
speed.addEventListener("input", () => changeSpeed(0));
collapse.addEventListener("change", () => setCollapsing(collapse.checked));
hide.addEventListener("change", () => setHiding(hide.checked));
byId("tree").addEventListener("keydown", (event) => {
  if (event.key !== "Enter" && event.key !== " ") return;
  event.preventDefault();
  follow(/** @type {Element} */ (event.target));
});
// During play the frames are replaced between a press and its release, which then make no click.
byId("stack").addEventListener("pointerdown", ({ target }) => {
  byId("stack").onpointerup = () => follow(/** @type {Element} */ (target));
});
byId("stack").addEventListener("pointerleave", () => (byId("stack").onpointerup = null));

document.title = byId("title").textContent = recording.data.title;
byId("notes").textContent = recording.data.notes.join(" ");
byId("node-meaning").textContent = `A node is ${recording.data.node}.`;
if (matchMedia("(prefers-color-scheme: dark)").matches) switchTheme();
// Long sentences get two lines throughout, so that the panels below hold still.
document.body.classList.toggle("wordy", recording.data.texts.some((text) => text.length > 70));
scrubber.max = `${recording.lastStep}`;
collapse.checked = recording.size > maxTriesShownWhole;
hide.checked = recording.data.hidesRejected;
changeSpeed(0);
show(stepInAddress());
