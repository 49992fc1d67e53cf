// The two sides of a diff, as DiffPage.cpp writes them. Amounts are means over runs, and a list of
// them has one for each of `metrics`.
/** @import { Metric } from "../base/data.js" */
/** @import { Heading } from "../base/shell.js" */
import { metrics, readData } from "../base/data.js";
import { formatAmount, formatShare } from "../base/units.js";

/**
 * @typedef {object} Change
 * @property {number[] | null} old The function's self amounts, or null if that side did not call it.
 * @property {number[] | null} new
 * @property {(-1 | 0 | 1)[]} trends Each is 0 unless the change exceeds the noise.
 * @property {string} why It is empty unless something did.
 */

/**
 * The paths of either side as columns, parents first.
 * @typedef {object} PairedContexts
 * @property {number[]} parent -1 at a root.
 * @property {number[]} fn
 * @property {number[]} isOnOneSide 1 or 0.
 * @property {number[][]} old A column of self amounts for each metric.
 * @property {number[][]} new
 */

/** @typedef {Record<"median" | "p99" | "max", number>} Percentiles Those of all calls of a side. */

/**
 * One timed function, or one phase.
 * @typedef {object} SpreadChange
 * @property {number} fn It is -1 for a phase.
 * @property {string} phase The title of its path.
 * @property {Percentiles | null} old It is null if that side had no such call.
 * @property {Percentiles | null} new
 * @property {Record<"median" | "p99", -1 | 0 | 1>} trends Each is 0 unless the change exceeds the noise.
 */

/**
 * @typedef {object} Comparison
 * @property {Heading} heading
 * @property {{option: string, percent: number, metric: string, offenders: number[]}[]} gates An
 *   offender is a function, or -1 for the total.
 * @property {Change} total
 * @property {Change[]} changes One for each function, the largest first.
 * @property {PairedContexts} contexts
 * @property {SpreadChange[]} spreads
 */

export const comparison = /** @type {Comparison} */ (readData("comparison"));

/**
 * The metrics whose figures stand together when this one is chosen, itself first. Calls go with the
 * first of `metrics`, which the command ranked by.
 * @param {Metric} chosen
 */
export function metricsBeside(chosen) {
  const calls = metrics.filter(({ name }) => name === "calls");
  return [...new Set([chosen, ...(calls.includes(chosen) ? [metrics[0]] : calls)])];
}

/**
 * @param {Change} change
 * @param {Metric} metric
 */
export function growthOf(change, { index }) {
  return (change.new?.[index] ?? 0) - (change.old?.[index] ?? 0);
}

/**
 * @param {number} growth
 * @param {Metric} metric
 */
export function formatGrowth(growth, metric) {
  return (growth > 0 ? "+" : growth < 0 ? "-" : "") + formatAmount(Math.abs(growth), metric);
}

/**
 * Such as `10.0 ms → 15.0 ms (+5.00 ms, +50.0%)`.
 * @param {number} before
 * @param {number} after
 * @param {Metric} metric
 */
export function formatChange(before, after, metric) {
  if (before === after) return `${formatAmount(after, metric)}, unchanged`;
  const sign = after > before ? "+" : "-";
  const share = before ? `, ${sign}${formatShare(Math.abs(after - before), Math.abs(before))}` : "";
  const growth = formatGrowth(after - before, metric);
  return `${formatAmount(before, metric)} → ${formatAmount(after, metric)} (${growth}${share})`;
}
