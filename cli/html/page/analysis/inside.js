// Uses samples to divide the contexts' self times, as cli/analysis/Inside.cpp does.
/** @import { Stack } from "./recording.js" */
/** @import { RowSample } from "./rows.js" */
/** @import { Tree } from "./reshape.js" */
import { CPU, FIELD, FigureTable, WALL } from "./figures.js";
import { recording } from "./recording.js";
import { partOf } from "./sums.js";

/**
 * @typedef {object} Sample
 * @property {number} context
 * @property {Stack | undefined} stack It has none if it fell in the probes.
 * @property {number} count
 * @property {number} cpu The time that the samples measured.
 * @property {number} share Their part of the context's CPU time.
 * @property {number} node The context, or the inside row that has that part.
 */

/**
 * @param {RowSample[]} ofRows
 * @param {FigureTable} figures Those of the contexts.
 * @returns {Sample[]}
 */
export function samplesOf(ofRows, figures) {
  const all = recording.samples.context.map((context, i) => {
    const stack = recording.stacks[recording.samples.stack[i]];
    return { context, stack, count: 0, cpu: 0, share: 0, node: context };
  });
  for (const { sample, count, cpu } of ofRows) {
    all[sample].count += count;
    all[sample].cpu += cpu;
  }
  const taken = all.filter(({ count, cpu }) => count || cpu);
  const outsideProbes = taken.filter(({ stack }) => stack);

  /** @type {Map<number, number>} The time of the samples that are yet to get their share. */
  const sampled = new Map();
  for (const { context, cpu } of outsideProbes)
    sampled.set(context, (sampled.get(context) ?? 0) + cpu);
  /** @type {Map<number, number>} The time that is yet to be divided. */
  const undivided = new Map();
  for (const [context, ns] of sampled) {
    const cpu = figures.get("self", context, CPU < 0 ? WALL : CPU);
    undivided.set(context, Math.min(cpu, ns * recording.limits.sampleScale));
  }
  for (const each of outsideProbes) {
    const [left, among] = [undivided.get(each.context) ?? 0, sampled.get(each.context) ?? 0];
    each.share = partOf(left, each.cpu, among);
    undivided.set(each.context, left - each.share);
    sampled.set(each.context, among - each.cpu);
  }
  return taken;
}

/**
 * Adds CPU time, which may be negative, to the self and inclusive figures of a row.
 * @param {FigureTable} figures
 * @param {number} row
 * @param {number} ns
 */
function addCpuTime(figures, row, ns) {
  figures.addOwn(row, WALL, ns);
  if (CPU >= 0) figures.addOwn(row, CPU, ns);
  figures.addOwn(row, FIELD.rawNs, ns);
}

/**
 * @param {FigureTable} figures
 * @param {number} row
 * @param {number} ns
 * @param {number} count
 */
function addSampledTime(figures, row, ns, count) {
  addCpuTime(figures, row, ns);
  figures.addOwn(row, FIELD.dividedNs, ns);
  figures.addOwn(row, FIELD.samples, count);
}

/**
 * Moves CPU time from each context to inside rows below it, and notes those in the samples.
 * @param {Tree} tree
 * @param {Sample[]} samples
 * @returns {Tree}
 */
export function withInsideRows(tree, samples) {
  const [parent, fn] = [[...tree.parent], [...tree.fn]];
  const moved = samples.filter(({ stack, share }) => share && stack?.inside.length);
  /** @type {Map<string, number>} */
  const nodes = new Map();
  for (const each of moved) {
    for (const inside of each.stack?.inside ?? []) {
      const key = `${each.node} ${inside}`;
      const node = nodes.get(key) ?? fn.length;
      if (node === fn.length) {
        nodes.set(key, node);
        parent.push(each.node);
        fn.push(inside);
      }
      each.node = node;
    }
  }
  const figures = new FigureTable(fn.length);
  figures.self.set(tree.figures.self);
  figures.inclusive.set(tree.figures.inclusive);
  for (const { context, node, share, count } of moved) {
    addCpuTime(figures, context, -share);
    addSampledTime(figures, node, share, count);
  }
  const isPresent = new Uint8Array(fn.length).fill(1);
  isPresent.set(tree.isPresent);
  return { parent, fn, figures, isPresent };
}

/**
 * The time of a hidden inlined function goes to the line that calls it.
 * @param {Sample[]} samples
 * @param {Set<number>} hidden
 * @returns {FigureTable} It has a row for each of the recording's sampled lines.
 */
export function sampledLineFigures(samples, hidden) {
  const figures = new FigureTable(recording.sampledLines.length);
  const one = new FigureTable(1);
  for (const { stack, share, count } of samples) {
    if (!stack?.levels.length || hidden.has(stack.levels[0][0])) continue;
    const lines = stack.levels.filter(([fn]) => !hidden.has(fn)).map(([, line]) => line);
    const innermost = lines[lines.length - 1];
    one.self.fill(0);
    one.inclusive.fill(0);
    addSampledTime(one, 0, share, count);
    if (innermost >= 0) figures.addSelf(innermost, one, 0);
    // A function that was inlined into itself can have one line twice.
    for (const line of new Set(lines)) if (line >= 0) figures.addInclusive(line, one, 0);
  }
  return figures;
}
