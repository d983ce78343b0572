// The search as the program recorded it, with indexes that make any step as quick to reach as the
// next. A *try* is the root (0) or a candidate, numbered in preorder. A *step* is a try or an undo.

/**
 * @typedef {object} Data
 * @property {string} title
 * @property {string} node What a node is, for this strategy.
 * @property {string[]} notes What is left out.
 * @property {number} undos A search that stopped early leaves its last moves applied.
 * @property {string[]} texts
 * @property {Move[]} moves
 * @property {Shape[]} shapes
 * @property {Part[]} parts
 * @property {Facts[]} facts
 * @property {[id: number, facts: number][]} factsOfTries
 * @property {boolean} hidesRejected
 * @property {number[]} weights How many solutions each complete node or hit counts as.
 * @property {number[]} tries Three numbers each: depth * 7 + fate, a move, and a text: the remark.
 * @property {(number | number[])[]} views None, or one for each node: a text, or a shape and the
 *   number of its parts, and then pairs of a distance and a part: the changes to the parent's.
 *
 * @typedef {[row: number, column: number]} Place A cell from 0; in a graph, the row is the vertex.
 * @typedef {{label: string, name?: string, cell?: Place, conflict?: Place, besideCell?: string}} Move
 *   A move that is named after its cell has `besideCell`, which is the rest of its name.
 * @typedef {{reason: string, loss: string, cells: Place[]}} Inference
 * @typedef {{bound?: string, steps?: Inference[]}} Facts
 * @typedef {{rows: number, columns: number, rowNames: string[], columnNames: string[],
 *            checkered: boolean, boxHeight: number, boxWidth: number}} GridShape
 * @typedef {{width: number, height: number,
 *            spots: {name: string, halfWidth: number, x: number, y: number}[]}} GraphShape
 * @typedef {GridShape | GraphShape} Shape
 *
 * @typedef {object} Part First come the cells or vertices, and then the gauges and the edges.
 * @property {string} text
 * @property {number} [mark]
 * @property {{number: number, fill: string, ink: string}} [color] Of a vertex.
 * @property {number} [share] Of a gauge.
 * @property {number[]} [ends] Of an edge.
 *
 * @typedef {object} Moment
 * @property {number} step
 * @property {number} subject The try that this step makes or undoes.
 * @property {boolean} isUndo
 * @property {number} latest The last try made so far.
 * @property {number} node Where the search stands after this step.
 */

export const Fate = { branches: 0, rejected: 1, deadEnd: 2, solution: 3, pruned: 4, hit: 5, jump: 6 };
const fateCount = 7;

/** @type {(sorted: number[], value: number) => number} */
export function countUpTo(sorted, value) {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle] <= value) low = middle + 1;
    else high = middle;
  }
  return low;
}

export class Recording {
  /** @param {Data} data */
  constructor(data) {
    this.data = data;
    const size = (this.size = data.tries.length / 3);
    this.lastStep = size - 1 + data.undos;
    this.parent = new Int32Array(size);
    /** The first try after the subtree. */
    this.end = new Int32Array(size).fill(size);
    /** Its place among its parent's candidates, from 1. */
    this.rank = new Int32Array(size);
    this.childCount = new Int32Array(size);
    this.stepOf = new Int32Array(size);
    this.undoStepOf = new Int32Array(size).fill(this.lastStep);
    this.subjectOf = new Int32Array(this.lastStep + 1);
    this.nodesUpTo = new Int32Array(size);
    this.solutionsUpTo = new Float64Array(size);
    /** @type {number[][]} */
    this.nodesAtDepth = [];
    /** @type {number[]} */
    this.solutionSteps = [];
    this.factsOfTries = new Map(data.factsOfTries);
    this.link();
    /** A dead end counts once its last candidate is rejected. @type {number[]} */
    this.deadEndTries = [];
    for (let id = 0; id < size; id++) {
      if (this.fate(id) === Fate.deadEnd) this.deadEndTries.push(this.end[id] - 1);
    }
  }

  link() {
    /** @type {number[]} */
    const path = [];
    let [step, nodes, solutions, weighed] = [0, 0, 0, 0];
    for (let id = 0; id <= this.size; id++) {
      const depth = id < this.size ? this.depth(id) : 1;
      while (path.length > depth && step <= this.lastStep) {
        const undone = /** @type {number} */ (path.pop());
        this.end[undone] = id;
        this.undoStepOf[undone] = step;
        this.subjectOf[step++] = undone;
      }
      if (id === this.size) break;
      this.stepOf[id] = step;
      this.subjectOf[step++] = id;
      if (id > 0) {
        this.parent[id] = path[depth - 1];
        this.rank[id] = ++this.childCount[path[depth - 1]];
      }
      if (this.fate(id) === Fate.rejected) {
        this.end[id] = id + 1;
      } else {
        path.push(id);
        (this.nodesAtDepth[depth] ??= []).push(id);
        nodes++;
      }
      if (this.fate(id) === Fate.solution) this.solutionSteps.push(this.stepOf[id]);
      if (this.fate(id) === Fate.solution || this.fate(id) === Fate.hit) {
        solutions += this.data.weights[weighed++];
      }
      this.nodesUpTo[id] = nodes;
      this.solutionsUpTo[id] = solutions;
    }
  }

  /** @param {number} id */
  depth(id) {
    return Math.floor(this.data.tries[3 * id] / fateCount);
  }

  /** @param {number} id */
  fate(id) {
    return this.data.tries[3 * id] % fateCount;
  }

  /** @param {number} id */
  move(id) {
    return this.data.moves[this.data.tries[3 * id + 1]];
  }

  /** The label without what follows from the move. @param {number} id */
  name(id) {
    return this.move(id).name ?? this.move(id).label;
  }

  /** The reason for a rejection or a pruning, or the solution. @param {number} id */
  remark(id) {
    return this.data.texts[this.data.tries[3 * id + 2]];
  }

  /** @type {(id: number) => Facts} */
  facts = (id) => this.data.facts[this.factsOfTries.get(id) ?? -1] ?? {};

  /** @param {number} id */
  children(id) {
    const children = [];
    for (let child = id + 1; child < this.end[id]; child = this.end[child]) children.push(child);
    return children;
  }

  /** From the root down, or only the last `most`. @param {number} id */
  pathTo(id, most = Infinity) {
    const path = [id];
    while (id > 0 && path.length < most) path.push((id = this.parent[id]));
    return path.reverse();
  }

  /** The nodes and solutions under a node. @param {number} id */
  below(id) {
    const last = this.end[id] - 1;
    return {
      nodes: this.nodesUpTo[last] - this.nodesUpTo[id],
      solutions: this.solutionsUpTo[last] - this.solutionsUpTo[id],
    };
  }

  /**
   * @param {number} step
   * @returns {Moment}
   */
  at(step) {
    const subject = this.subjectOf[step];
    const isUndo = this.stepOf[subject] !== step;
    const isApplied = !isUndo && this.fate(subject) !== Fate.rejected;
    const latest = isUndo ? this.end[subject] - 1 : subject;
    return { step, subject, isUndo, latest, node: isApplied ? subject : this.parent[subject] };
  }

  /**
   * @param {number} node
   * @returns {string | {shape: Shape, parts: Part[]} | undefined}
   */
  view(node) {
    const { views, texts, shapes, parts } = this.data;
    const view = views[this.nodesUpTo[node] - 1];
    if (!Array.isArray(view)) return view === undefined ? view : texts[view];
    const numbers = new Int32Array(view[1]);
    for (const id of this.pathTo(node)) {
      const changes = views[this.nodesUpTo[id] - 1];
      if (!Array.isArray(changes)) continue;
      for (let i = 2, place = 0; i < changes.length; i += 2) {
        place += changes[i];
        if (place < numbers.length) numbers[place] = changes[i + 1];
      }
    }
    return { shape: shapes[view[0]], parts: Array.from(numbers, (number) => parts[number]) };
  }
}
