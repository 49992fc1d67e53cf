// The profile of some choices: the sum of their slices, less the paths that they drop.
/** @import { Metric } from "../base/data.js" */
/** @import { Chosen } from "./choices.js" */
/** @import { Figures, Form } from "./figures.js" */
/** @import { Line } from "./lines.js" */
/** @import { Tree } from "./reshape.js" */
/** @import { SampledLine } from "./sampled-lines.js" */
import { functions, metrics } from "../base/data.js";
import { Forest } from "../base/forest.js";
import { Selection } from "./choices.js";
import { CALLS, CPU, FIELD, FigureTable, LIVE, NO_CORE, WAIT, WALL, WORK } from "./figures.js";
import { sumLines } from "./lines.js";
import { recording } from "./recording.js";
import { ABSENT, FATES, KEPT, fatesOf, reshape } from "./reshape.js";
import { sumSampledLines } from "./sampled-lines.js";
import { contextsOfRows, sumEntries } from "./slices.js";
import { sumByKey, sumUpwards } from "./sums.js";
import { sumThreads } from "./threads.js";
import { markLackingCalls } from "./unknown-paths.js";
import { severalThreadsWaited } from "./waits.js";
import { limits } from "./wording.js";

/**
 * @param {ArrayLike<number>} fn
 * @param {Uint8Array} [isPresent]
 */
function functionsIn(fn, isPresent) {
  const isUsed = new Uint8Array(functions.length);
  for (let i = 0; i < fn.length; i++) isUsed[fn[i]] |= isPresent ? isPresent[i] : 1;
  return { isUsed, used: [...isUsed.keys()].filter((index) => isUsed[index]) };
}

export class Profile {
  /** @type {SampledLine[] | undefined} */
  #sampledLines;

  /** @param {Chosen} chosen */
  constructor(chosen) {
    this.chosen = chosen;
    this.selection = new Selection(chosen);
    const { processes, parts } = this.selection.selectParts();
    this.processes = processes;
    this.parts = parts;
    this.wall = processes.reduce((sum, { wall }) => sum + wall, 0);
    this.processCount = processes.reduce((sum, { count }) => sum + count, 0);
    this.threads = sumThreads(parts, (_, name) => name);
    this.threadCount = this.threads.reduce((sum, { count }) => sum + count, 0n);
    const slices = (this.slices = this.selection.slicesOf(parts));
    const rows = sumEntries(
      slices.map((slice) => slice.rows),
      (recording.rows ?? recording.contexts).parent.length,
    );
    this.sampled = sumEntries(
      slices.map((slice) => slice.samples),
      recording.samples.context.length,
    ).figures;
    const tree = contextsOfRows(rows);
    /** For each row of `sampled`, its context's time without a core for a nanosecond of CPU time. */
    this.noCoreRates = recording.samples.context.map((context) => {
      const cpu = NO_CORE >= 0 && tree.figures.get("self", context, CPU);
      return cpu ? tree.figures.get("self", context, NO_CORE) / cpu : 0;
    });
    this.placeSamples(tree);
    /** The recording's contexts, before any paths are chosen. */
    this.tree = tree;
    for (let node = tree.fn.length - 1; node >= 0; node--)
      if (tree.parent[node] >= 0) tree.isPresent[tree.parent[node]] |= tree.isPresent[node];
    const paths = this.selection.selectPaths(functionsIn(tree.fn, tree.isPresent).used);
    const fates = fatesOf(tree, paths);
    fates.forEach((fate, node) => {
      if (fate === KEPT || fate === ABSENT) return;
      this.selection.leaveOut(FATES[fate], (metric) => tree.figures.get("self", node, metric));
    });
    /** What became of each of the recording's contexts. */
    this.fates = fates;
    this.hidden = paths.hide;
    this.contexts = reshape(tree, fates);
    const { parent, fn, figures } = this.contexts;
    /** The rows of `sampled` that lie in the chosen paths. */
    this.samples = [...recording.samples.context.keys()].filter(
      (row) => this.sampled.wasSeen("self", row) && !this.drops(this.nodeOfSamples(row)),
    );

    const { isUsed, used } = functionsIn(fn);
    this.isUsed = isUsed;
    this.used = used;
    this.forest = new Forest(parent);
    sumUpwards(parent, figures);
    this.functions = sumByKey(this.forest, figures, fn, functions.length);
    const externalCallers = fn.map((callee, context) =>
      functions[callee].kind === "external" ? (fn[parent[context]] ?? -1) : -1,
    );
    /** The inclusive figures of each function's own external calls. */
    this.external = sumByKey(this.forest, figures, externalCallers, functions.length);
    this.total = new FigureTable(1);
    for (const index of this.used) this.total.addSelf(0, this.functions, index);
    markLackingCalls(this);
    this.hasSamples = this.processes.every(({ isSampled }) => isSampled);
    this.isPlain = processes.length > 0 && processes.every(({ isPlain }) => isPlain);
    /** @type {Line[]} */
    this.lines = sumLines(this, rows.figures);
    /** @type {boolean} */
    this.severalThreadsWaited = severalThreadsWaited(this);
  }

  /**
   * These take a walk of every stack, so they are added up only for a view that shows them.
   * @returns {SampledLine[]}
   */
  get sampledLines() {
    return (this.#sampledLines ??= sumSampledLines(this));
  }

  /**
   * Whether the choices leave out one of the recording's contexts. That holds for -1 too.
   * @param {number} node
   */
  drops(node) {
    return node < 0 || this.contexts.targets[node] < 0;
  }

  /**
   * Whether any of these choices is in force, in the page or from its command line.
   * @param {string[]} names
   */
  has(...names) {
    return names.some(
      (name) => this.chosen.globs[name].length > 0 || name in recording.fixedChoices,
    );
  }

  /**
   * The context or inside row that has the time or work of some samples.
   * @param {number} row
   */
  nodeOfSamples(row) {
    const has = (/** @type {number} */ field) =>
      field >= 0 && this.sampled.get("self", row, field) > 0;
    const isMoved = this.chosen.showsInside && (has(WALL) || has(WORK));
    return recording.samples[isMoved ? "leaf" : "context"][row];
  }

  /**
   * The context of some chosen samples, or the inside row that Focus has put in its place.
   * @param {number} row
   */
  ownerOfSamples(row) {
    const { parent } = recording.contexts;
    let node = this.nodeOfSamples(row);
    while (node !== recording.samples.context[row] && !this.drops(parent[node]))
      node = parent[node];
    return node;
  }

  /**
   * Moves time and work from contexts to inside rows, if those are shown.
   * @param {Tree} tree
   */
  placeSamples({ figures, isPresent }) {
    recording.samples.context.forEach((context, row) => {
      const node = this.nodeOfSamples(row);
      if (node === context) return;
      isPresent[node] = 1;
      figures.add(node, this.sampled, row);
      for (const { index } of metrics)
        figures.addOwn(context, index, -this.sampled.get("self", row, index));
    });
  }

  /** @param {Metric} metric */
  totalOf(metric) {
    return this.total.get("self", 0, metric.index);
  }

  /**
   * What a share refers to. Over a span of time the total of live bytes may be zero or less, so
   * theirs is the sum over the contexts that grew.
   * @param {Metric} metric
   */
  wholeOf(metric) {
    if (metric.index !== LIVE) return this.totalOf(metric);
    const { fn, figures } = this.contexts;
    return fn.reduce((sum, _, context) => sum + Math.max(0, figures.get("self", context, LIVE)), 0);
  }

  /**
   * @param {number} index
   * @returns {Figures}
   */
  functionAt(index) {
    return { table: this.functions, row: index, fn: index };
  }

  /**
   * Adds the doubts that a row's own evidence does not show.
   * @param {Figures} figures
   * @param {Form} form
   */
  isRough({ table, row, fn }, form) {
    if (table.isRough(form, row)) return true;
    if (fn === undefined) return false;
    const selfNs = table.rawNs("self", row);
    const hasFewSamples = table.get("self", row, FIELD.samples) < limits.FewLooks;
    const isTooShort = table.get("self", row, CALLS) > Math.floor(selfNs / 2 / limits.BriefNs);
    const mayLackTime =
      Boolean(functions[fn].hasBriefPath) && (!this.hasSamples || (hasFewSamples && isTooShort));
    if (form === "self") return mayLackTime;
    const isMostlySelf = table.rawNs("inclusive", row) <= 2 * selfNs;
    return Boolean(this.isUsed[recording.otherPaths]) || (mayLackTime && isMostlySelf);
  }

  /**
   * A run with little CPU time has only a handful of samples to tell that from waiting.
   * @param {Metric} metric
   * @param {number} amount
   */
  isRoughInShortRun({ index }, amount) {
    const isPartOfWallTime = [CPU, WAIT, NO_CORE].includes(index);
    return isPartOfWallTime && amount < limits.ShortRunNs && this.isShortRun();
  }

  isShortRun() {
    return CPU >= 0 && this.total.get("self", 0, CPU) < limits.ShortRunNs;
  }
}
