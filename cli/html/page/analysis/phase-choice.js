// What the choice of phases leaves of a part, as in cli/analysis/PhaseChoice.cpp.
/** @import { Count } from "../base/data.js" */
/** @import { CallHistory, Part, PartPhase, PartSamples, RowTimes, Shares } from "./recording.js" */
import { globMatcher } from "../base/glob.js";
import { CALLS, WALL } from "./figures.js";
import { contextOfRow, recording } from "./recording.js";
import { COLUMN, evaluateMetrics } from "./rows.js";

/**
 * Some rows of the recording, with a list of values for each of its columns.
 * @typedef {{rows: number[], values: Count[][]}} RowValues
 */

/** @param {number} row */
const isLineRow = (row) => (recording.rows?.line[row] ?? -1) >= 0;

/**
 * @param {Count} a
 * @param {Count} b
 */
function addCounts(a, b) {
  return typeof a === "number" && typeof b === "number" ? a + b : String(BigInt(a) + BigInt(b));
}

/**
 * Adds up the shares of each row that lie in the wanted paths. A row with nothing there is left out.
 * @param {Shares} shares
 * @param {(path: number) => boolean} isWanted
 * @returns {RowValues}
 */
function sumShares({ rowSteps, rowPaths, values }, isWanted) {
  /** @type {RowValues} */
  const sums = { rows: [], values: values.map(() => []) };
  let row = 0;
  rowSteps.forEach((step, i) => {
    row += step;
    if (!isWanted(rowPaths[i]) || !values.some((list) => list[i])) return;
    // The shares of one row are neighbours.
    if (sums.rows.at(-1) !== row) sums.rows.push(row);
    const at = sums.rows.length - 1;
    sums.values.forEach((list, column) => {
      list[at] = addCounts(list[at] ?? 0, values[column][i] ?? 0);
    });
  });
  return sums;
}

/**
 * The amount of each metric. The hits of lines are not calls.
 * @param {RowValues} sums
 */
function totalOfRows({ rows, values }) {
  const columns = values.map((list) => list.map(Number));
  const amounts = new Float64Array(recording.formulas.length);
  const total = [...amounts];
  rows.forEach((row, i) => {
    evaluateMetrics(i, columns, amounts);
    if (isLineRow(row)) amounts[CALLS] = 0;
    amounts.forEach((amount, metric) => (total[metric] += amount));
  });
  return total;
}

/**
 * The rows in their order, and then those above them.
 * @param {number[]} rows
 */
function withRowsAbove(rows) {
  const { parent } = recording.rows ?? recording.contexts;
  const all = new Set(rows);
  // A set's iterator also visits what is added meanwhile.
  for (const row of all) if (parent[row] >= 0) all.add(parent[row]);
  return all;
}

export class PhaseChoice {
  /** @param {string[]} globs A phase is chosen if one matches it or any phase around it. */
  constructor(globs) {
    const matchers = globs.map(globMatcher);
    /** @param {{parent: number, name: string}[]} nodes */
    const choose = (nodes) => {
      /** @type {boolean[]} */
      const chosen = [];
      for (const { parent, name } of nodes) {
        chosen.push(chosen[parent] || matchers.some((matches) => matches(name)));
      }
      return chosen;
    };
    this.hasPath = choose(recording.paths);
    this.hasPhase = choose(recording.phases);
    /** The time so far whose phase the runtime did not keep. */
    this.unkeptNs = 0;
    /** The time so far of threads that had a chosen phase, in dumps without shares. */
    this.olderNs = 0;
  }

  /**
   * The callers of its rows and the phases around the chosen ones stay, with no calls and no time
   * of their own. Subjects, counters and the spreads of functions stay whole.
   * @param {Part} whole
   * @returns {Part | null} It is null if nothing was chosen.
   */
  narrow(whole) {
    const { shares } = whole;
    const phases = this.narrowPhases(whole.phases);
    if (shares.areMissing && phases.length) this.olderNs += whole.total[WALL];
    this.unkeptNs += totalOfRows(sumShares(shares, (path) => path < 0))[WALL];

    const sums = sumShares(shares, (path) => this.hasPath[path]);
    const samples = this.narrowSamples(shares);
    const callees = samples.callee.filter((row) => row >= 0);
    const kept = withRowsAbove([...sums.rows, ...samples.row, ...callees]);
    if (kept.size === 0 && phases.length === 0) return null;
    const outermost = phases.filter(({ index }) => recording.phases[index].parent < 0);
    const phaseWall = outermost.reduce((sum, { inclusive }) => sum + inclusive, 0);
    return {
      ...whole,
      total: totalOfRows(sums),
      threads: whole.threads.map((each, i) => ({ ...each, phaseWall: i ? 0 : phaseWall })),
      rowSteps: [...kept].map((row, i, rows) => row - (rows[i - 1] ?? 0)),
      values: sums.values,
      samples,
      phases,
      histories: this.narrowHistories(whole.histories, sums, kept),
    };
  }

  /**
   * @param {Shares} shares
   * @returns {PartSamples}
   */
  narrowSamples({ samples, samplePaths }) {
    const pick = (/** @type {number[]} */ list) =>
      list.filter((_, i) => this.hasPath[samplePaths[i]]);
    const lists = Object.entries(samples).map(([name, list]) => [name, pick(list)]);
    return Object.fromEntries(lists);
  }

  /** @param {PartPhase[]} all */
  narrowPhases(all) {
    /** @type {Map<number, number>} The time of the chosen phases inside each phase. */
    const inside = new Map();
    const kept = [];
    for (const phase of [...all].reverse()) {
      const { index } = phase;
      const isChosen = this.hasPhase[index];
      const inclusive = isChosen ? phase.inclusive : inside.get(index);
      if (inclusive === undefined) continue;
      kept.push(isChosen ? phase : { index, inclusive, calls: 0, min: 0, max: 0, histogram: [] });
      const { parent } = recording.phases[index];
      inside.set(parent, (inside.get(parent) ?? 0) + inclusive);
    }
    return kept.reverse();
  }

  /**
   * @param {CallHistory[]} all
   * @param {RowValues} sums
   * @param {Set<number>} kept The time of other rows becomes unseen.
   * @returns {CallHistory[]}
   */
  narrowHistories(all, { rows, values }, kept) {
    const calledRows = rows.filter((row, i) => values[COLUMN.calls][i] && !isLineRow(row));
    const called = new Set(calledRows.map((row) => recording.contexts.fn[contextOfRow(row)]));
    /** @type {<Call extends RowTimes>(call: Call) => Call} */
    const inKeptRows = (call) => ({ ...call, times: call.times.filter(([row]) => kept.has(row)) });
    return all.flatMap((history) => {
      const isPhase = history.path >= 0;
      const slow = history.slow.filter(({ within }) => isPhase || this.hasPath[within]);
      const isKept = isPhase ? this.hasPath[history.path] : called.has(history.fn) || slow.length;
      if (!isKept) return [];
      return { ...history, slow: slow.map(inKeptRows), typical: history.typical.map(inKeptRows) };
    });
  }
}
