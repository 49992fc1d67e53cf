// Adds up the rows of some parts, and turns their columns into figures.
/** @import { Part } from "./recording.js" */
import { FIELD, FigureTable, halvesOf } from "./figures.js";
import { recording } from "./recording.js";
import { partOf } from "./sums.js";

/** The positions of the columns that have rules of their own, or -1 where the dumps lack one. */
export const COLUMN = Object.fromEntries(
  ["calls", "self_ns", "probe_ns", "sampled_ns", "ticks", "cpu_ns"].map((name) => [
    name,
    recording.columns.indexOf(name),
  ]),
);

/**
 * The samples that one row had at one instruction.
 * @typedef {object} RowSample
 * @property {number} sample An index into the recording's samples.
 * @property {number} row
 * @property {number} callee The row of the function that has the instruction, if that is another.
 * @property {number} count
 * @property {number} cpu
 */

/**
 * @typedef {object} SummedRows
 * @property {RowSample[]} samples
 * @property {Uint8Array} isPresent Whether any of the parts has the row.
 * @property {FigureTable} figures Inclusive figures do not yet have those of the rows below.
 */

/**
 * @param {Part[]} parts
 * @returns {SummedRows}
 */
export function sumRows(parts) {
  const size = (recording.rows ?? recording.contexts).parent.length;
  const isPresent = new Uint8Array(size);
  const figures = new FigureTable(size);
  const columns = recording.columns.map(() => new Float64Array(size));
  for (const { rowSteps, values } of parts) {
    let last = 0;
    const rows = rowSteps.map((step) => (last += step));
    for (const row of rows) isPresent[row] = 1;
    values.forEach((list, column) => {
      for (let i = 0; i < list.length; i++) columns[column][rows[i]] += Number(list[i]);
    });
    values[COLUMN.calls].forEach((calls, i) => {
      const [high, low] = halvesOf(calls);
      figures.addOwn(rows[i], FIELD.callsHigh, high);
      figures.addOwn(rows[i], FIELD.callsLow, low);
    });
  }
  const samples = sumSamples(parts);
  moveBriefTime(samples, columns, figures);
  const amounts = new Float64Array(recording.formulas.length);
  for (let row = 0; row < size; row++)
    if (isPresent[row]) evaluateRow(row, columns, figures, amounts);
  return { samples, isPresent, figures };
}

/**
 * A callee that any of the parts found holds for all.
 * @param {Part[]} parts
 */
function sumSamples(parts) {
  /** @type {Map<number, RowSample>} */
  const sums = new Map();
  for (const { key, sample, row, callee, count, cpu } of parts.map(({ samples }) => samples)) {
    key.forEach((at, i) => {
      const sum = sums.get(at) ?? { sample: -1, row: row[i], callee: -1, count: 0, cpu: 0 };
      sums.set(at, sum);
      if (sum.callee < 0) [sum.sample, sum.callee] = [sample[i], callee[i]];
      sum.count += count[i];
      sum.cpu += cpu[i];
    });
  }
  return [...sums.values()];
}

/**
 * Computes a row's amount of each metric.
 * @param {number} row
 * @param {ArrayLike<number>[]} columns
 * @param {Float64Array} amounts Gets the result.
 */
export function evaluateMetrics(row, columns, amounts) {
  const { formulas } = recording;
  for (let metric = 0; metric < formulas.length; metric++) {
    const { column, probeCost, limit, less, minus } = formulas[metric];
    let amount = column < 0 ? Infinity : columns[column][row];
    if (probeCost >= 0) amount = Math.max(0, amount - columns[probeCost][row]);
    if (limit >= 0) amount = Math.min(amount, amounts[limit]);
    if (less >= 0) amount = Math.max(0, amount - amounts[less]);
    if (minus >= 0) amount -= columns[minus][row];
    amounts[metric] = amount;
  }
}

/**
 * @param {number} row
 * @param {Float64Array[]} columns
 * @param {FigureTable} figures
 * @param {Float64Array} amounts Room for one amount of each metric.
 */
function evaluateRow(row, columns, figures, amounts) {
  evaluateMetrics(row, columns, amounts);
  for (let metric = 0; metric < amounts.length; metric++)
    figures.addOwn(row, metric, amounts[metric]);
  figures.addOwn(row, FIELD.rawNs, columns[COLUMN.self_ns][row]);
  figures.addOwn(row, FIELD.probeNs, columns[COLUMN.probe_ns][row]);
  figures.addOwn(row, FIELD.estimatedNs, columns[COLUMN.sampled_ns][row]);
  figures.addOwn(row, FIELD.looks, columns[COLUMN.ticks][row]);
}

/** @typedef {{count: number, cpu: number}} SampleSum */

/**
 * The samples that were taken while each row was current: all, and those in each callee's code.
 * @param {RowSample[]} samples
 */
function samplesByCaller(samples) {
  /** @type {Map<number, SampleSum & {callees: Map<number, SampleSum>}>} */
  const callers = new Map();
  for (const { row, callee, count, cpu } of samples) {
    const all = callers.get(row) ?? { count: 0, cpu: 0, callees: new Map() };
    callers.set(row, all);
    all.count += count;
    all.cpu += cpu;
    if (callee < 0 || callee === row) continue;
    const known = all.callees.get(callee) ?? { count: 0, cpu: 0 };
    all.callees.set(callee, { count: known.count + count, cpu: known.cpu + cpu });
  }
  return callers;
}

/**
 * Gives functions the time that they spent without being current, as cli/analysis/BriefTime.cpp
 * does.
 * @param {RowSample[]} samples
 * @param {Float64Array[]} columns
 * @param {FigureTable} figures Gets the evidence of what samples decided.
 */
function moveBriefTime(samples, columns, figures) {
  const callers = [...samplesByCaller(samples)].filter(([, { callees }]) => callees.size);
  const originals = callers.map(([caller]) => columns.map((column) => column[caller]));
  callers.forEach(([caller, all], i) => {
    const before = originals[i];
    const selfNs = before[COLUMN.self_ns];
    const cpuNs = before[COLUMN.cpu_ns] ?? selfNs;
    const divided = Math.min(selfNs, cpuNs, all.cpu * recording.limits.sampleScale);
    figures.addSelfOnly(caller, FIELD.samples, all.count);
    for (const [callee, { count, cpu }] of all.callees) {
      const ns = partOf(divided, cpu, all.cpu);
      for (const [column, amount] of [
        [COLUMN.self_ns, ns],
        [COLUMN.cpu_ns, ns],
        [COLUMN.sampled_ns, partOf(before[COLUMN.sampled_ns], ns, selfNs)],
        [COLUMN.ticks, partOf(before[COLUMN.ticks], ns, selfNs)],
      ]) {
        if (column < 0) continue;
        columns[column][caller] -= amount;
        columns[column][callee] += amount;
      }
      // What a row loses stays part of its inclusive time.
      figures.addSelfOnly(caller, FIELD.dividedNs, ns);
      figures.addOwn(callee, FIELD.dividedNs, ns);
      figures.addOwn(callee, FIELD.samples, count);
    }
  });
}
