// The phases, subjects and counters of some parts, as in cli/analysis/PhaseTotals.cpp.
/** @import { Part } from "./recording.js" */
import { recording } from "./recording.js";

/**
 * @typedef {object} Phase
 * @property {number} index
 * @property {Phase | null} parent
 * @property {number} depth
 * @property {string} name
 * @property {bigint} calls
 * @property {number} inclusive
 * @property {number} self
 * @property {number} min
 * @property {number} max
 * @property {Map<number, number>} histogram Counts, by the middle of their bucket.
 */

/** @typedef {{name: string, calls: bigint, inclusive: number}} Subject */

/**
 * The duration that this share of the calls do not exceed.
 * @param {Phase} phase
 * @param {number} percent
 */
export function percentile({ histogram, min, max }, percent) {
  const count = [...histogram.values()].reduce((sum, each) => sum + each, 0);
  const rank = Math.ceil((count * percent) / 100);
  let seen = 0;
  for (const [middle, inBucket] of [...histogram].sort(([a], [b]) => a - b)) {
    seen += inBucket;
    if (seen >= rank && rank !== count) return Math.min(Math.max(middle, min), max);
  }
  return max;
}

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
      ...{ calls: 0n, inclusive: 0, self: 0, min: 0, max: 0, histogram: new Map() },
    };
    sums.set(each.index, sum);
    if (BigInt(each.calls)) {
      sum.min = sum.calls ? Math.min(sum.min, each.min) : each.min;
      sum.max = Math.max(sum.max, each.max);
    }
    sum.calls += BigInt(each.calls);
    sum.self = sum.inclusive += each.inclusive;
    for (const [middle, count] of each.histogram) {
      sum.histogram.set(middle, (sum.histogram.get(middle) ?? 0) + count);
    }
  }
  for (const { parent, inclusive } of sums.values()) {
    if (parent) parent.self = Math.max(0, parent.self - inclusive);
  }
  return [...sums.values()];
}

/**
 * The time outside all phases, of the threads that began one.
 * @param {Part[]} parts
 * @param {Phase[]} phases
 */
export function unattributedOf(parts, phases) {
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
