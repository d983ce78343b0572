// Pans and zooms the tree. Until the reader takes over, it keeps the cursor in sight and readable.
import { byId, clamp } from "./dom.js";

/** @import { TreeView } from "./tree_view.js" */

const leastFittedScale = 0.62;
const readableScale = 0.85;
const dragThreshold = 5;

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
    this.x = this.y = 0;
    this.scale = 1;
    this.listen(onTap);
    new ResizeObserver(() => this.aim()).observe(byId("tree-panel"));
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
      const least = this.mode === "fit" || fitting > leastFittedScale ? 0 : readableScale;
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
    this.mode = "fit";
    this.aim();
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
  }

  /**
   * @param {number} factor
   * @param {{clientX: number, clientY: number}} [around] By default, the cursor.
   */
  zoom(factor, around) {
    const frame = this.frame.getBoundingClientRect();
    const x = around ? around.clientX - frame.left - this.x : this.tree.cursor.x * this.scale;
    const y = around ? around.clientY - frame.top - this.y : this.tree.cursor.y * this.scale;
    const change = clamp(this.scale * factor, 0.01, 8) / this.scale;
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
      if (!before || (pressed && distance(before, event) < dragThreshold)) return;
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
