// The two sides of a diff, as DiffPage.cpp writes them. Amounts are means over runs, and a list of
// them has one for each of `metrics`.
/** @import { Metric } from "../base/data.js" */
/** @import { Heading } from "../base/shell.js" */
import { hasUnknownPaths, metrics, readData } from "../base/data.js";
import { formatAmount, formatShare } from "../base/units.js";

/**
 * @typedef {object} Change
 * @property {number[] | null} old The function's self amounts, or null if that side did not call it.
 * @property {number[] | null} new
 * @property {(-1 | 0 | 1)[]} trends Each is 0 unless the change exceeds the noise.
 * @property {string} why It is empty unless something did.
 * @property {string} [oldName] Its name on the old side, if that was another.
 */

/**
 * The paths of either side as columns, parents first.
 * @typedef {object} PairedContexts
 * @property {number[]} parent -1 at a root.
 * @property {number[]} fn
 * @property {number[][]} old A column of self amounts for each metric.
 * @property {number[][]} new
 * @property {number[][]} exceedsNoise The same columns, with 1 for a change beyond the noise.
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

/** @typedef {{fn: number, isIndirect: boolean}} Step */

/**
 * @typedef {object} Cause
 * @property {string} lead The sentence before the path.
 * @property {string} metric
 * @property {Step[]} steps
 * @property {number[]} branches The callees of the last step that divide the change.
 */

/**
 * @typedef {object} WorkOffender
 * @property {"program" | "call" | "phase"} kind
 * @property {number} fn It is -1 unless the kind is a call.
 * @property {string} name For a call it only says in which program, if there are several.
 * @property {string} figures
 * @property {{place: string, isGuess: boolean, growth: string}[]} lines Those that grew most.
 * @property {Step[]} steps The path to the first of the lines.
 */

/**
 * @typedef {object} Gate
 * @property {string} heading
 * @property {boolean} hasPassed
 * @property {string} doubt It is empty unless the noise leaves the gate open.
 * @property {{fn: number, metric: string, figures: string}[]} offenders The total's `fn` is -1.
 * @property {WorkOffender[]} workOffenders The gate on work has these instead.
 * @property {string[]} notes
 */

/**
 * @typedef {object} Comparison
 * @property {Heading} heading
 * @property {Cause} cause
 * @property {Gate[]} gates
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
 * The same for a path, which has no calls where only those of functions were counted.
 * @param {Metric} chosen
 */
export function pathMetricsBeside(chosen) {
  return metricsBeside(chosen).filter(
    (metric) => metric === chosen || metric.name !== "calls" || !hasUnknownPaths,
  );
}

/**
 * @param {Change} change
 * @param {Metric} metric
 */
export function growthOf(change, { index }) {
  return (change.new?.[index] ?? 0) - (change.old?.[index] ?? 0);
}

/**
 * The growth of each context's self amount, or 0 where that is within the noise.
 * @param {Metric} metric
 */
export function markedGrowth({ index }) {
  const { old, new: now, exceedsNoise } = comparison.contexts;
  return now[index].map((amount, i) => (exceedsNoise[index][i] ? amount - old[index][i] : 0));
}

/**
 * Such as `self cpu` or `calls`.
 * @param {Metric} metric
 * @param {"self" | "inclusive"} form
 */
export function amountLabel({ name, heading, hasInclusiveForm }, form) {
  if (form === "self") return name === "calls" ? heading : `self ${heading}`;
  return hasInclusiveForm ? `inclusive ${heading}` : `${heading} with callees`;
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
