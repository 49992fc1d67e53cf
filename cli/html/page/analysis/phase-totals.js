// The phases, subjects and counters of some parts, as in cli/analysis/PhaseTotals.cpp.
/** @import { Profile } from "./profile.js" */
/** @import { Part } from "./recording.js" */
import { metrics } from "../base/data.js";
import { FigureTable, WALL } from "./figures.js";
import { recording } from "./recording.js";
import { Spread } from "./spread.js";
import { sumUpwards } from "./sums.js";

/**
 * @typedef {object} Phase
 * @property {number} index
 * @property {Phase | null} parent
 * @property {number} depth
 * @property {string} name
 * @property {number} inclusive
 * @property {number} self
 * @property {Spread} spread
 */

/** @typedef {{name: string, calls: bigint, inclusive: number}} Subject */

/**
 * @param {Part[]} parts
 * @returns {Phase[]} Parents come first.
 */
export function phasesOf(parts) {
  /** @type {Map<number, Phase>} */
  const sums = new Map();
  for (const each of parts.flatMap(({ phases }) => phases)) {
    const { parent: parentIndex, name } = recording.phases[each.index];
    const parent = sums.get(parentIndex) ?? null;
    const sum = sums.get(each.index) ?? {
      ...{ index: each.index, parent, depth: parent ? parent.depth + 1 : 0, name },
      ...{ inclusive: 0, self: 0, spread: new Spread() },
    };
    sums.set(each.index, sum);
    sum.spread.add(each);
    sum.self = sum.inclusive += each.inclusive;
  }
  for (const { parent, inclusive } of sums.values()) {
    if (parent) parent.self = Math.max(0, parent.self - inclusive);
  }
  return [...sums.values()];
}

/**
 * What was counted in each phase. Only work and the metrics of the heap are filled in.
 * @param {Profile} profile
 * @returns {FigureTable} It has a row for each of the recording's phases.
 */
export function countsOfPhases({ parts }) {
  const figures = new FigureTable(recording.phases.length);
  const counted = metrics.filter(({ isCountedInRows }) => isCountedInRows);
  for (const cell of parts.flatMap(({ cells }) => cells)) {
    const { path, total } = recording.cells[cell];
    const phase = recording.paths[path]?.phase ?? -1;
    if (phase >= 0) for (const { index } of counted) figures.addOwn(phase, index, total[index]);
  }
  const parents = recording.phases.map(({ parent }) => parent);
  sumUpwards(parents, figures);
  return figures;
}

/** @param {Part} part */
function wasPhaseSuspended({ histories }) {
  return histories
    .flatMap(({ path, slow, typical }) => (path < 0 ? [] : [...slow, ...typical]))
    .some(({ times }) => times.some(([row]) => (recording.rows?.await[row] ?? -1) >= 0));
}

/**
 * The time outside all phases, of the threads that began one. A phase that was suspended lasted
 * while its thread did other things, so it is then the time of the rows that ran in no phase.
 * @param {Part[]} parts
 * @param {Phase[]} phases
 */
export function unattributedOf(parts, phases) {
  if (parts.some(wasPhaseSuspended)) {
    const cells = parts.flatMap((part) => part.cells).map((index) => recording.cells[index]);
    return cells.reduce((sum, { path, total }) => sum + (path < 0 ? total[WALL] : 0), 0);
  }
  const whole = parts
    .flatMap(({ threads }) => threads)
    .reduce((sum, { phaseWall }) => sum + phaseWall, 0);
  const inPhases = phases.reduce((sum, { parent, inclusive }) => sum + (parent ? 0 : inclusive), 0);
  return Math.max(0, whole - inPhases);
}

/** @param {Part[]} parts */
export function subjectsOf(parts) {
  /** @type {Map<string, Subject>} */
  const sums = new Map();
  for (const { name, calls, inclusive } of parts.flatMap(({ subjects }) => subjects)) {
    const sum = sums.get(name) ?? { name, calls: 0n, inclusive: 0 };
    sum.calls += BigInt(calls);
    sum.inclusive += inclusive;
    sums.set(name, sum);
  }
  return [...sums.values()];
}

/**
 * Counters wrap, as they do in the program.
 * @param {Part[]} parts
 */
export function countersOf(parts) {
  /** @type {Map<string, bigint>} */
  const sums = new Map();
  for (const { name, value } of parts.flatMap(({ counters }) => counters)) {
    sums.set(name, BigInt.asIntN(64, (sums.get(name) ?? 0n) + BigInt(value)));
  }
  return [...sums].map(([name, value]) => ({ name, value }));
}
