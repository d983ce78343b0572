// The search as the program recorded it, with indexes that make any step as quick to reach as the
// next. A *try* is a root or a candidate, and tries are numbered from 0 in the order of time. A
// *step* makes a try or undoes it, or takes it from the queue to expand or to discard it.

/**
 * @typedef {object} Data
 * @property {string} title
 * @property {string} node What a node is, for this strategy.
 * @property {string[]} notes What is left out.
 * @property {boolean} hasRounds Then try 0 is no node, and its children are the rounds' roots.
 * @property {boolean} recounts Each round counts the solutions anew.
 * @property {number} undos A search that stopped early leaves its last moves applied.
 * @property {number[]} closingSteps The steps from the end of a round back to the top.
 * @property {string[]} texts
 * @property {Move[]} moves
 * @property {Shape[]} shapes
 * @property {Part[]} parts
 * @property {Facts[]} facts
 * @property {[id: number, facts: number][]} factsOfTries
 * @property {string} boundName What the bounds in the facts are.
 * @property {[id: number, causes: number[]][]} causes The earlier node that makes a try needless,
 *   or the conflict set of a jump.
 * @property {[id: number, measure: string][]} improvements Each solution that is the best so far.
 * @property {boolean} provesOptimum
 * @property {{shape: GridShape, parts: Part[]}} [goal]
 * @property {Queue} [queue]
 * @property {boolean} hidesRejected
 * @property {number[]} weights How many solutions each complete node or hit counts as.
 * @property {number[]} tries Three numbers each: depth * 9 + fate, a move, and a text: the remark.
 * @property {(number | number[])[]} views None, or one for each node: a text, or a shape and the
 *   number of its parts, and then pairs of a distance and a part: the changes to the parent's.
 *
 * @typedef {object} Queue
 * @property {number[]} order Every try that ever waits, the foremost first.
 * @property {[latest: number, id: number, act: number, remark: number][]} exits
 *
 * @typedef {[row: number, column: number]} Place A cell from 0; in a graph, the row is the vertex.
 * @typedef {{label: string, name?: string, cell?: Place, conflict?: Place, besideCell?: string}} Move
 *   A move that is named after its cell has `besideCell`, which is the rest of its name.
 * @typedef {{reason: string, loss: string, cells: Place[], queue?: string}} Inference
 * @typedef {{bound?: string, words?: string, steps?: Inference[]}} Facts
 * @typedef {{rows: number, columns: number, rowNames: string[], columnNames: string[],
 *            checkered: boolean, boxHeight: number, boxWidth: number}} GridShape
 * @typedef {{width: number, height: number,
 *            spots: {name: string, lines: string[], halfWidth: number, halfHeight: number,
 *                    x: number, y: number}[]}} GraphShape
 * @typedef {GridShape | GraphShape} Shape
 *
 * @typedef {object} Part First come the cells or vertices, and then the gauges and the edges.
 * @property {string} text
 * @property {number} [mark]
 * @property {{number: number, fill: string, ink: string}} [color] Of a vertex.
 * @property {number} [share] Of a gauge.
 * @property {number[]} [ends] Of an edge.
 * @property {boolean} [isArrow] Of an edge of a grid.
 * @property {{line: string, head: string, x: number, y: number}} [route] Of an edge of a graph: the
 *   paths of its line and of its arrowhead, and the place of its text.
 *
 * @typedef {object} Moment
 * @property {number} step
 * @property {number} subject The try that this step is about.
 * @property {number} act What the step does with it.
 * @property {number} latest The last try made so far.
 * @property {number} node Where the search stands after this step.
 */

export const Fate = {
  branches: 0, rejected: 1, deadEnd: 2, solution: 3, pruned: 4, hit: 5, jump: 6, waiting: 7, discarded: 8,
};
const fateCount = Object.keys(Fate).length;

export const Act = { make: 0, undo: 1, expand: 2, discard: 3 };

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
    this.size = data.tries.length / 3;
    const { size } = this;
    this.lastStep = size - 1 + (data.queue ? data.queue.exits.length : data.undos);
    /** The depth of a tree's root. */
    this.rootDepth = data.hasRounds ? 1 : 0;
    this.factsOfTries = new Map(data.factsOfTries);
    this.causesOfTries = new Map(data.causes);
    /** The tries that ever wait in the queue. */
    this.queued = new Set(data.queue?.order);

    // By step.
    this.subjectOf = new Int32Array(this.lastStep + 1);
    this.actOf = new Uint8Array(this.lastStep + 1);
    this.latestOf = new Int32Array(this.lastStep + 1);

    // By try.
    this.parent = new Int32Array(size);
    this.firstChild = new Int32Array(size);
    this.nextSibling = new Int32Array(size);
    /** Its place among its parent's candidates, from 1. */
    this.rank = new Int32Array(size);
    this.childCount = new Int32Array(size);
    this.stepOf = new Int32Array(size);
    /** The step that undoes it or takes it from the queue, or else one past the last. */
    this.exitStepOf = new Int32Array(size).fill(this.lastStep + 1);
    this.nodesUpTo = new Int32Array(size);
    this.solutionsUpTo = new Float64Array(size);
    /** The last try of its subtree. */
    this.lastBelow = Int32Array.from({ length: size }, (_, id) => id);
    this.nodesBelow = new Int32Array(size);
    this.solutionsBelow = new Float64Array(size);
    /** Why a try was discarded, as a text. @type {Map<number, number>} */
    this.exitRemarks = new Map();

    // Each of these ascends.
    /** @type {number[][]} */
    this.nodesAtDepth = [];
    /** @type {number[]} */
    this.solutionSteps = [];
    /** @type {number[]} */
    this.expansionSteps = [];
    /** @type {number[]} */
    this.discardSteps = [];
    /** @type {number[]} */
    this.deadEndSteps = [];

    this.listSteps();
    this.count();
    this.sumSubtrees();
  }

  /** Puts the undos, or the exits from the queue, between the tries, and finds each parent. */
  listSteps() {
    const { queue } = this.data;
    /** The latest node at each depth. @type {number[]} */
    const path = [];
    let [step, exits] = [0, 0];
    /** @type {(subject: number, act: number, latest: number) => void} */
    const addStep = (subject, act, latest) => {
      this.subjectOf[step] = subject;
      this.actOf[step] = act;
      this.latestOf[step] = latest;
      (act === Act.make ? this.stepOf : this.exitStepOf)[subject] = step;
      if (act === Act.expand) this.expansionSteps.push(step);
      if (act === Act.discard) this.discardSteps.push(step);
      step++;
    };
    for (let id = 0; id < this.size; id++) {
      const depth = this.depth(id);
      if (id > 0) this.parent[id] = path[depth - 1];
      addStep(id, Act.make, id);
      if (this.fate(id) !== Fate.rejected) path[depth] = id;

      for (; queue && queue.exits[exits]?.[0] === id; exits++) {
        const [, subject, act, remark] = queue.exits[exits];
        addStep(subject, act, id);
        this.exitRemarks.set(subject, remark);
        if (act === Act.expand) path[this.depth(subject)] = subject;
      }
      const nextDepth = id + 1 < this.size ? this.depth(id + 1) : 1;
      while (!queue && path.length > nextDepth && step <= this.lastStep) {
        addStep(/** @type {number} */ (path.pop()), Act.undo, id);
      }
    }
  }

  count() {
    let [nodes, solutions, weighed] = [0, 0, 0];
    for (let id = 0; id < this.size; id++) {
      const fate = this.fate(id);
      if (id > 0) this.rank[id] = ++this.childCount[this.parent[id]];
      if (fate !== Fate.rejected) {
        (this.nodesAtDepth[this.depth(id)] ??= []).push(id);
        nodes++;
      }
      if (fate === Fate.solution) this.solutionSteps.push(this.stepOf[id]);
      if (fate === Fate.solution || fate === Fate.hit) solutions += this.data.weights[weighed++];
      this.nodesUpTo[id] = nodes;
      this.solutionsUpTo[id] = solutions;
    }
  }

  /** A try comes after its parent, so one pass from the last try back sees each subtree whole. */
  sumSubtrees() {
    for (let id = this.size - 1; id >= 0; id--) {
      if (this.fate(id) === Fate.deadEnd) this.deadEndSteps.push(this.verdictStep(id));
      if (id === 0) break;
      const parent = this.parent[id];
      this.nextSibling[id] = this.firstChild[parent];
      this.firstChild[parent] = id;
      this.lastBelow[parent] = Math.max(this.lastBelow[parent], this.lastBelow[id]);
      this.nodesBelow[parent] += this.nodesBelow[id] + this.nodesUpTo[id] - this.nodesUpTo[id - 1];
      this.solutionsBelow[parent] += this.solutionsBelow[id] + this.solutionsUpTo[id] - this.solutionsUpTo[id - 1];
    }
    this.deadEndSteps.sort((one, other) => one - other);
  }

  /** A dead end or a jump is known after its last candidate, and in a beam not before its turn. @param {number} id */
  verdictStep(id) {
    return Math.max(this.stepOf[this.lastBelow[id]], this.queued.has(id) ? this.exitStepOf[id] : 0);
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

  /** The earlier tries that are the reason for this step. @type {(moment: Moment) => number[]} */
  causesAt = ({ subject, act }) => {
    const fate = this.fate(subject);
    const isExplained = act === Act.discard || act === (fate === Fate.jump ? Act.undo : Act.make);
    const isYetToWait = fate === Fate.waiting && act === Act.make;
    return (isExplained && !isYetToWait && this.causesOfTries.get(subject)) || [];
  };

  /** As the trace numbers it: the roots of rounds do not count. @param {number} id */
  tryNumber(id) {
    return id - (this.data.hasRounds ? countUpTo(this.nodesAtDepth[1] ?? [], id) : 0);
  }

  /** The root of the round that a try belongs to. @param {number} id */
  roundOf(id) {
    const roots = this.nodesAtDepth[1] ?? [];
    return roots[countUpTo(roots, id) - 1] ?? 0;
  }

  /** @param {number} latest */
  solutionsSoFar(latest) {
    const before = this.data.recounts && latest > 0 ? this.solutionsUpTo[this.roundOf(latest) - 1] : 0;
    return this.solutionsUpTo[latest] - before;
  }

  /** The end of a round takes steps, but the search undoes no move in them. @param {number} step */
  undosUpTo(step) {
    return step - this.latestOf[step] - countUpTo(this.data.closingSteps, step);
  }

  /** Its place in the order of expansion, from 1, or 0 if that is yet to come. @type {(id: number, step: number) => number} */
  expansionNumber = (id, step) => {
    const exit = this.exitStepOf[id];
    return exit <= step && this.actOf[exit] === Act.expand ? countUpTo(this.expansionSteps, exit) : 0;
  };

  /** @type {(id: number, step: number) => boolean} */
  isDiscarded = (id, step) => this.exitStepOf[id] <= step && this.actOf[this.exitStepOf[id]] === Act.discard;

  /** Why it was discarded. @type {(id: number) => string} */
  exitRemark = (id) => this.data.texts[this.exitRemarks.get(id) ?? 0];

  /** What is in the queue, the foremost first. @type {(moment: Moment) => number[]} */
  waiting = ({ step, latest }) => this.data.queue?.order.filter((id) => id <= latest && this.exitStepOf[id] > step) ?? [];

  /** @param {number} id */
  children(id) {
    const children = [];
    for (let child = this.firstChild[id]; child > 0; child = this.nextSibling[child]) children.push(child);
    return children;
  }

  /** From the root down, or only the last `most`. @param {number} id */
  pathTo(id, most = Infinity) {
    const path = [id];
    while (id > 0 && path.length < most) path.push((id = this.parent[id]));
    return path.reverse();
  }

  /**
   * The nodes and solutions under a node by now.
   * @param {number} id
   * @param {Moment} moment
   */
  below(id, { latest }) {
    let [nodes, solutions] = [0, 0];
    const open = [id];
    for (const node of open) {
      if (this.lastBelow[node] <= latest) {
        nodes += this.nodesBelow[node];
        solutions += this.solutionsBelow[node];
        continue;
      }
      for (let child = this.firstChild[node]; child > 0 && child <= latest; child = this.nextSibling[child]) {
        nodes += this.nodesUpTo[child] - this.nodesUpTo[child - 1];
        solutions += this.solutionsUpTo[child] - this.solutionsUpTo[child - 1];
        open.push(child);
      }
    }
    return { nodes, solutions };
  }

  /**
   * @param {number} step
   * @returns {Moment}
   */
  at(step) {
    const [subject, act, latest] = [this.subjectOf[step], this.actOf[step], this.latestOf[step]];
    const standsThere = act !== Act.undo && this.fate(subject) !== Fate.rejected;
    return { step, subject, act, latest, node: standsThere ? subject : this.parent[subject] };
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
