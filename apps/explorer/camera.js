// Pans and zooms the tree. Until the reader takes over, it keeps the cursor in sight and readable.
import { byId, clamp, forFingers } from "./dom.js";

/** @import { TreeView } from "./tree_view.js" */

// A label has 15 pixels, and is to keep 11 of them. A handle for a finger is to keep its size.
const leastFittedScale = 0.75;
const readableScale = 0.85;
const scaleForFingers = 1;
const [leastScale, mostScale] = [0.01, 8];

/** A press turns into a drag after this many pixels. A finger is less steady than a mouse. */
const dragThresholds = { mouse: 5, touch: 12 };

export class Camera {
  /**
   * @param {TreeView} tree
   * @param {(target: Element) => void} onTap
   */
  constructor(tree, onTap) {
    this.tree = tree;
    this.frame = byId("tree");
    /** @type {"follow" | "fit" | "manual"} */
    this.mode = "follow";
    // The first `aim` pulls the tree in from below, so that it starts with its root in sight.
    [this.x, this.y] = [0, Number.MAX_SAFE_INTEGER];
    this.scale = 1;
    this.listen(onTap);
    this.size = this.frame.getBoundingClientRect();
    /** Called when the reader has moved the view. */
    this.onMove = () => {};
    new ResizeObserver(() => this.resize()).observe(this.frame);
  }

  /** A view that the reader has chosen keeps its middle. */
  resize() {
    const before = this.size;
    this.size = this.frame.getBoundingClientRect();
    if (this.mode === "manual") this.pan((this.size.width - before.width) / 2, (this.size.height - before.height) / 2);
    else this.aim();
  }

  /** The view as a text for the address, which is empty while the camera follows the cursor. */
  get view() {
    if (this.mode !== "manual") return this.mode === "fit" ? "fit" : "";
    const middle = [this.size.width / 2 - this.x, this.size.height / 2 - this.y].map((offset) => offset / this.scale);
    return [...middle.map((place) => place.toFixed(1)), this.scale.toPrecision(4)].join("_");
  }

  set view(text) {
    const [x, y, scale] = text.split("_").map(Number);
    if (![x, y, scale].every(Number.isFinite)) {
      this.mode = text === "fit" ? "fit" : "follow";
      this.aim();
      return;
    }
    this.size = this.frame.getBoundingClientRect();
    this.scale = clamp(scale, leastScale, mostScale);
    this.pan(this.size.width / 2 - x * this.scale - this.x, this.size.height / 2 - y * this.scale - this.y);
  }

  /** Keeps a try at its place on the screen while the tree changes. @type {(id: number, redraw: () => void) => void} */
  hold = (id, redraw) => {
    const before = this.tree.placeOf(id);
    redraw();
    const after = this.tree.placeOf(id);
    if (before && after) this.pan((before.x - after.x) * this.scale, (before.y - after.y) * this.scale);
  };

  /** Pans as little as brings a part of the tree into sight. @param {Element} element */
  reveal(element) {
    const margin = 12;
    const [frame, box] = [this.frame, element].map((one) => one.getBoundingClientRect());
    const right = clamp(0, frame.left + margin - box.left, frame.right - margin - box.right);
    const down = clamp(0, frame.top + margin - box.top, frame.bottom - margin - box.bottom);
    if (right !== 0 || down !== 0) this.pan(right, down);
  }

  /** After the tree or its frame has changed. */
  aim() {
    const { width, height } = this.frame.getBoundingClientRect();
    const { bounds, cursor } = this.tree;
    const isManual = this.mode === "manual";
    if (!isManual) {
      const fitting = Math.min(
        width / (bounds.right - bounds.left),
        height / (bounds.bottom - bounds.top),
      );
      let least = fitting > leastFittedScale ? 0 : readableScale;
      if (forFingers.matches) least = scaleForFingers;
      if (this.mode === "fit") least = 0;
      this.scale = clamp(fitting, least, Math.max(1.4, width / 500));
    }
    /** @type {(offset: number, room: number, from: number, to: number, at: number) => number} */
    const slide = (offset, room, from, to, at) => {
      const [start, end, spot] = [from, to, at].map((value) => value * this.scale);
      const margin = room / (isManual ? 20 : 4);
      const inSight = clamp(offset, margin - spot, room - margin - spot);
      if (isManual) return inSight;
      return end - start <= room + 1 ? (room - start - end) / 2 : clamp(inSight, room - end, -start);
    };
    this.x = slide(this.x, width, bounds.left, bounds.right, cursor.x);
    this.y = slide(this.y, height, bounds.top, bounds.bottom, cursor.y);
    this.apply();
  }

  fit() {
    this.view = "fit";
    this.onMove();
  }

  /**
   * @param {number} right
   * @param {number} down
   */
  pan(right, down) {
    this.mode = "manual";
    this.x += right;
    this.y += down;
    this.apply();
    this.onMove();
  }

  /**
   * @param {number} factor
   * @param {{clientX: number, clientY: number}} [around] By default, the cursor.
   */
  zoom(factor, around) {
    const frame = this.frame.getBoundingClientRect();
    const x = around ? around.clientX - frame.left - this.x : this.tree.cursor.x * this.scale;
    const y = around ? around.clientY - frame.top - this.y : this.tree.cursor.y * this.scale;
    const change = clamp(this.scale * factor, leastScale, mostScale) / this.scale;
    this.scale *= change;
    this.pan(x * (1 - change), y * (1 - change));
  }

  apply() {
    byId("world").setAttribute("transform", `translate(${this.x} ${this.y}) scale(${this.scale})`);
  }

  /** @param {(target: Element) => void} onTap */
  listen(onTap) {
    /** @type {Map<number, PointerEvent>} */
    const pointers = new Map();
    /** What was pressed, until the press turns into a drag. @type {Element | undefined} */
    let pressed;
    /** @type {(a: PointerEvent, b: PointerEvent) => number} */
    const distance = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

    this.frame.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      pointers.set(event.pointerId, event);
      pressed = pointers.size === 1 ? /** @type {Element} */ (event.target) : undefined;
      this.frame.setPointerCapture(event.pointerId);
    });
    this.frame.addEventListener("pointermove", (event) => {
      const before = pointers.get(event.pointerId);
      const threshold = dragThresholds[event.pointerType === "touch" ? "touch" : "mouse"];
      if (!before || (pressed && distance(before, event) < threshold)) return;
      pressed = undefined;
      pointers.set(event.pointerId, event);
      const other = [...pointers.values()].find((pointer) => pointer !== event);
      if (other) this.zoom(distance(event, other) / (distance(before, other) || 1), other);
      else this.pan(event.clientX - before.clientX, event.clientY - before.clientY);
    });
    this.frame.addEventListener("pointerup", (event) => {
      if (pointers.delete(event.pointerId) && pressed) onTap(pressed);
    });
    this.frame.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
    this.frame.addEventListener(
      "wheel",
      (event) => {
        event.preventDefault();
        this.zoom(Math.exp(-event.deltaY / (event.ctrlKey ? 100 : 500)), event);
      },
      { passive: false },
    );
  }
}
