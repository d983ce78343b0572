// The one cursor that every view follows, and the buttons and keys that move it.
import { readAddress, writeAddressSoon } from "./address.js";
import { Camera } from "./camera.js";
import { byId, clamp, forFingers, html, inputById } from "./dom.js";
import { exportedTree } from "./export.js";
import { panels } from "./panels.js";
import { StateView } from "./state_view.js";
import { TreeView } from "./tree_view.js";
import { Act, Fate, Recording, countUpTo } from "./recording.js";
import { counted, endingWords, narrate, withCommas } from "./words.js";

const maxTriesShownWhole = 70;

const recording = new Recording(JSON.parse(byId("recording").textContent ?? ""));
const treeView = new TreeView(recording);
const stateView = new StateView(recording);
const camera = new Camera(treeView, (target) => {
  follow(target);
  releaseFocus();
});
const [scrubber, speed, collapse, hide, shrink] = ["scrubber", "speed", "collapse", "hide", "shrink"].map(inputById);
const rootClasses = document.documentElement.classList;
/** @type {Map<number, boolean>} */
const opened = new Map();

/** The address names only the settings that differ from these. @type {Record<string, string>} */
const usualSettings = {
  collapse: `${Number(recording.size > maxTriesShownWhole)}`,
  hide: `${Number(recording.data.hidesRejected)}`,
  shrink: `${Number(stateView.shrinksAtFirst)}`,
  speed: speed.defaultValue,
  theme: matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light",
  open: "",
  closed: "",
  view: "",
};

let now = recording.at(0);
let animation = 0;

function changedSettings() {
  /** @param {boolean} isOpen */
  const folds = (isOpen) => [...opened.keys()].filter((id) => opened.get(id) === isOpen).join("_");
  const settings = {
    step: `${now.step}`,
    ...Object.fromEntries([collapse, hide, shrink].map((box) => [box.id, `${Number(box.checked)}`])),
    speed: speed.value,
    theme: rootClasses.contains("dark") ? "dark" : "light",
    open: folds(true),
    closed: folds(false),
    view: camera.view,
  };
  return Object.fromEntries(Object.entries(settings).filter(([name, value]) => value !== usualSettings[name]));
}

const updateAddress = () => writeAddressSoon(changedSettings);

function followAddress() {
  const settings = { ...usualSettings, ...readAddress() };
  for (const box of [collapse, hide, shrink]) box.checked = settings[box.id] === "1";
  rootClasses.toggle("dark", settings.theme === "dark");
  opened.clear();
  for (const name of ["open", "closed"]) {
    for (const id of settings[name].match(/\d+/g) ?? []) opened.set(Number(id), name === "open");
  }
  speed.value = settings.speed;
  changeSpeed(0);
  goTo(Number(settings.step));
  camera.view = settings.view;
}

const drawTree = () => treeView.draw(now, { collapses: collapse.checked, hidesRejected: hide.checked, opened });

/** @param {number} step */
function show(step) {
  now = recording.at(clamp(step, 0, recording.lastStep));
  for (const panel of panels) panel(recording, now);
  stateView.draw(now);
  drawTree();
  camera.aim();
  dropHiddenFocus();
  scrubber.value = `${now.step}`;
  const position = `step ${withCommas(now.step)} of ${withCommas(recording.lastStep)}`;
  scrubber.ariaValueText = position;
  byId("position").textContent = position;
  for (const { id, target } of actions) {
    if (id && target) byId(id).setAttribute("aria-disabled", `${destination(target) === now.step}`);
  }
  updateAddress();
}

/** A control that was clicked gives the keys back, so that Space plays instead of pressing it again. */
function releaseFocus() {
  const focused = document.activeElement;
  if (focused instanceof HTMLElement || focused instanceof SVGElement) focused.blur();
}

/** A handle gives up the focus once the steps have carried it out of sight. */
function dropHiddenFocus() {
  const focused = document.activeElement;
  if (!(focused instanceof SVGElement)) return;
  const [frame, box] = [byId("tree"), focused].map((one) => one.getBoundingClientRect());
  if (box.right < frame.left || box.left > frame.right || box.bottom < frame.top || box.top > frame.bottom) focused.blur();
}

/** Tells a screen reader of a step, in one piece. @param {number} step */
function announce(step) {
  const { verb, text } = narrate(recording, recording.at(step));
  const ending = step === recording.lastStep ? `. ${endingWords(recording)}` : "";
  byId("spoken").textContent = `${verb} ${text}${ending}`;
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
  announce(now.step);
}

/** Opens a subtree, or closes it. @param {number} id */
function fold(id) {
  opened.set(id, !treeView.twigs.get(id)?.isOpen);
  camera.hold(id, drawTree);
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
  if (!plays) return;
  if (now.step === recording.lastStep) show(0);
  let [due, before] = [0, performance.now()];
  animation = requestAnimationFrame(function advance(time) {
    due += (clamp(time - before, 0, 250) / 1000) * stepsPerSecond();
    before = time;
    const solution = nextSolution();
    if (due >= 1) show(stepFrom(now.step + Math.floor(due) - 1, 1));
    due %= 1;
    // Steps come too fast to be spoken, so play announces only the latest solution that it has passed.
    if (solution <= now.step) announce(solutionSteps[countUpTo(solutionSteps, now.step) - 1]);
    if (now.step === recording.lastStep) goTo(now.step);
    else animation = requestAnimationFrame(advance);
  });
}

/** @param {number} change */
function changeSpeed(change) {
  speed.valueAsNumber += change;
  speed.ariaValueText = `${counted(stepsPerSecond(), "step")}/s`;
  byId("speed-text").textContent = speed.ariaValueText;
  updateAddress();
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

/** One step, or past the whole subtree if that step would enter one. With a queue, the next expansion. */
function stepOver() {
  const { expansionSteps, lastStep } = recording;
  if (recording.data.queue) return expansionSteps[countUpTo(expansionSteps, now.step)] ?? lastStep;
  const next = recording.at(Math.min(stepFrom(now.step, 1), lastStep));
  return next.node === next.subject ? recording.exitStepOf[next.node] : next.step;
}

/** With a queue there is no way out of a node, so this goes back to the expansion that made it. */
function stepOut() {
  if (!recording.data.queue) return recording.exitStepOf[now.node];
  const exit = recording.exitStepOf[recording.parent[now.subject]];
  return exit <= now.step ? exit : parentStep();
}

/** The node that makes this one needless. */
function earlierStep() {
  const isJump = now.act === Act.undo;
  return isJump ? undefined : recording.stepOf[recording.causesAt(now)[0]];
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

function switchTheme() {
  rootClasses.toggle("dark");
  updateAddress();
}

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
  { key: "↓", does: "Step over the next subtree, or to the next expansion", id: "over", target: stepOver },
  { key: "↑", does: "Step out of this node", id: "out", target: stepOut },
  { key: "N", does: "Next solution", id: "next-solution", target: nextSolution },
  { key: "B", does: "Previous solution", id: "previous-solution", target: previousSolution },
  { key: "Home", does: "First step", id: "start", target: () => 0 },
  { key: "End", does: "Last step", id: "end", target: () => recording.lastStep },
  { key: "P", does: "Go to the parent", target: parentStep },
  { key: "G", does: "Go to the earlier node with the same key", id: "earlier", target: earlierStep },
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
addEventListener("click", (event) => {
  if (event.detail > 0) releaseFocus();
});
addEventListener("hashchange", followAddress);
scrubber.addEventListener("input", () => goTo(scrubber.valueAsNumber));
speed.addEventListener("input", () => changeSpeed(0));
collapse.addEventListener("change", () => setCollapsing(collapse.checked));
hide.addEventListener("change", () => setHiding(hide.checked));
shrink.addEventListener("change", () => show(now.step));
forFingers.addEventListener("change", () => show(now.step));
// The tree cannot scroll, so it pans to a handle that Tab has reached. A redrawn handle that only
// takes the focus back comes from no other element, and leaves the view alone.
document.addEventListener("focusin", ({ target, relatedTarget }) => {
  if (!(target instanceof SVGElement) || !relatedTarget || !target.matches(":focus-visible")) return;
  camera.reveal(target.parentElement ?? target);
  requestAnimationFrame(() => target.scrollIntoView({ block: "nearest" }));
});
byId("tree").addEventListener("keydown", (event) => {
  if (event.key !== "Enter" && event.key !== " ") return;
  event.preventDefault();
  follow(/** @type {Element} */ (event.target));
});
// During play the rows are replaced between a press and its release, which then make no click.
for (const list of ["stack", "queue", "discarded"].map(byId)) {
  list.addEventListener("pointerdown", ({ target }) => {
    list.onpointerup = () => follow(/** @type {Element} */ (target));
  });
  list.addEventListener("pointerleave", () => (list.onpointerup = null));
}

document.title = recording.data.title;
byId("title").textContent = recording.data.title;
byId("notes").textContent = recording.data.notes.join(" ");
byId("node-meaning").textContent = `A node is ${recording.data.node}.`;
// Long sentences get two lines throughout, so that the panels below hold still.
const isWordy = recording.data.texts.some((text) => text.length > 60) || recording.data.facts.some((facts) => facts.words);
document.body.classList.toggle("wordy", isWordy);
byId("standing").hidden = !recording.data.hasRounds && recording.data.improvements.length === 0;
if (recording.data.queue) {
  byId("queue-panel").hidden = false;
  byId("discarded-panel").hidden = recording.discardSteps.length === 0;
  byId("stack-name").textContent = "Path";
  byId("undos-name").textContent = "expanded";
}
scrubber.max = `${recording.lastStep}`;
// The step has room for its longest text, so that the slider beside it keeps its size.
byId("position").style.width = `${"step  of ".length + 2 * withCommas(recording.lastStep).length}ch`;
camera.onMove = updateAddress;
followAddress();
