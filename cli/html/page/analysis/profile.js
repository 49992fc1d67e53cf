// The profile of some choices, as cli/analysis/Summarise.cpp makes it.
/** @import { Metric } from "../base/data.js" */
/** @import { Chosen } from "./choices.js" */
/** @import { Figures, Form } from "./figures.js" */
/** @import { LinePlace } from "./recording.js" */
/** @import { Tree } from "./reshape.js" */
/** @import { SummedRows } from "./rows.js" */
import { functions } from "../base/data.js";
import { Forest } from "../base/forest.js";
import { Selection } from "./choices.js";
import { CALLS, CPU, FIELD, FigureTable, LIVE, NO_CORE, WAIT } from "./figures.js";
import { sampledLineFigures, samplesOf, withInsideRows } from "./inside.js";
import { recording } from "./recording.js";
import { ABSENT, FATES, HIDDEN, KEPT, dropCalls, fatesOf, reshape } from "./reshape.js";
import { sumRows } from "./rows.js";
import { sumByKey, sumUpwards } from "./sums.js";

/** @typedef {Figures & LinePlace} Line */
/** @typedef {Line & {host: number}} SampledLine Its amounts are always CPU time. */

/** A brief path seldom takes longer than this. */
const BRIEF_NS = 10;

/**
 * A context includes the amounts of its function's lines, but their hits are not calls.
 * @param {SummedRows} rows
 * @returns {Tree}
 */
function contextsOfRows({ isPresent, figures }) {
  const { contexts, rows } = recording;
  if (!rows) return { ...contexts, isPresent, figures };
  const size = contexts.fn.length;
  const tree = { ...contexts, isPresent: new Uint8Array(size), figures: new FigureTable(size) };
  for (const isLine of [true, false]) {
    rows.context.forEach((context, row) => {
      if (!isPresent[row] || rows.line[row] >= 0 !== isLine) return;
      tree.isPresent[context] = 1;
      tree.figures.addSelf(context, figures, row);
      tree.figures.addInclusive(context, figures, row);
      if (isLine) dropCalls(tree.figures, context);
    });
  }
  return tree;
}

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
  /** @param {Chosen} chosen */
  constructor(chosen) {
    this.chosen = chosen;
    this.selection = new Selection(chosen);
    const { processes, parts } = this.selection.selectParts();
    this.processes = processes;
    this.parts = parts;
    const rows = sumRows(this.parts);
    let tree = contextsOfRows(rows);
    const samples = samplesOf(rows.samples, tree.figures);
    if (chosen.showsInside) tree = withInsideRows(tree, samples);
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
    const { parent, fn, figures, targets } = this.contexts;
    this.samples = samples.filter(({ node }) => targets[node] >= 0);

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
    this.hasSamples = this.processes.every(({ isSampled }) => isSampled);
    this.lines = this.sumLines(rows, fates);
    this.sampledLines = this.sumSampledLines();
  }

  /**
   * What a hidden function did counts for the line that called it.
   * @param {SummedRows} summed Its hidden rows lose their calls.
   * @param {Uint8Array} fates Those of the contexts.
   * @returns {Line[]}
   */
  sumLines(summed, fates) {
    const { rows, lines } = recording;
    if (!rows) return [];
    const figures = new FigureTable(rows.parent.length);
    const keys = new Int32Array(rows.parent.length).fill(-1);
    const heirs = keys.slice();
    rows.context.forEach((context, row) => {
      if (fates[context] === KEPT) [heirs[row], keys[row]] = [row, rows.line[row]];
      if (fates[context] === HIDDEN) {
        heirs[row] = heirs[rows.parent[row]] ?? -1;
        dropCalls(summed.figures, row);
      }
      if (heirs[row] < 0) return;
      figures.addSelf(heirs[row], summed.figures, row);
      figures.addInclusive(heirs[row], summed.figures, row);
    });
    sumUpwards(rows.parent, figures);
    const table = sumByKey(new Forest(rows.parent), figures, keys, lines.length);
    return lines
      .map((line, row) => ({ ...line, table, row }))
      .filter(({ owner }) => this.isUsed[owner]);
  }

  /**
   * Line probes say more than samples, so a function that has them has no sampled lines.
   * @returns {SampledLine[]}
   */
  sumSampledLines() {
    const table = sampledLineFigures(this.samples, this.hidden);
    const probed = new Set(recording.lines.map(({ owner }) => owner));
    return recording.sampledLines
      .map((line, row) => ({ ...line, table, row }))
      .filter(
        ({ row, line, owner }) =>
          line && !probed.has(owner) && table.get("inclusive", row, FIELD.samples),
      );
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
    const selfNs = table.get("self", row, FIELD.rawNs);
    const hasFewSamples = table.get("self", row, FIELD.samples) < recording.limits.fewLooks;
    const isTooShort = table.get("self", row, CALLS) > Math.floor(selfNs / 2 / BRIEF_NS);
    const mayLackTime =
      Boolean(functions[fn].hasBriefPath) && (!this.hasSamples || (hasFewSamples && isTooShort));
    if (form === "self") return mayLackTime;
    const isMostlySelf = table.get("inclusive", row, FIELD.rawNs) <= 2 * selfNs;
    return Boolean(this.isUsed[recording.otherPaths]) || (mayLackTime && isMostlySelf);
  }

  /**
   * A run with little CPU time has only a handful of samples to tell that from waiting.
   * @param {Metric} metric
   * @param {number} amount
   */
  isRoughInShortRun({ index }, amount) {
    const { shortRunNs } = recording.limits;
    const isPartOfWallTime = [CPU, WAIT, NO_CORE].includes(index);
    return isPartOfWallTime && amount < shortRunNs && this.total.get("self", 0, CPU) < shortRunNs;
  }
}
