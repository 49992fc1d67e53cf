/** @import { Metric } from "../base/data.js" */
/** @import { Graph } from "../flame/frames.js" */
import { functions, isInside } from "../base/data.js";
import { subtreeSums } from "../base/forest.js";
import { nounOf } from "../base/units.js";
import {
  comparison,
  formatChange,
  amountLabel,
  markedGrowth,
  pathMetricsBeside,
} from "./comparison.js";

/** A change gets the next stronger colour from each of these shares of the larger side. */
const STRENGTHS = [0.01, 0.15, 0.5];

/**
 * @param {ArrayLike<number>} column
 * @param {ArrayLike<number>} contexts
 */
function sumOver(column, contexts) {
  let sum = 0;
  for (let i = 0; i < contexts.length; i++) sum += column[contexts[i]];
  return sum;
}

/**
 * The paths of both sides, coloured by their change.
 * @implements {Graph}
 */
export class ChangeGraph {
  /**
   * @param {Metric} metric
   * @param {string} side "old" or "new" for that side's widths. Otherwise each context has the
   *   larger of its two, so that what vanished is in sight too. Negative amounts add no width.
   */
  constructor(metric, side) {
    const { contexts, changes } = comparison;
    const [before, after] = [contexts.old[metric.index], contexts.new[metric.index]];
    this.metric = metric;
    this.side = side;
    this.parent = contexts.parent;
    this.fn = contexts.fn;
    this.used = [...changes.keys()];
    this.weights = Float64Array.from(before, (old, i) =>
      Math.max(0, side === "new" ? 0 : old, side === "old" ? 0 : after[i]),
    );
    const growth = markedGrowth(metric);
    this.self = { before, after, growth };
    this.inclusive = {
      before: subtreeSums(this.parent, before),
      after: subtreeSums(this.parent, after),
      growth: subtreeSums(this.parent, growth),
    };
  }

  /** Says what the widths leave out. It is empty unless live bytes shrank on some path. */
  notes() {
    const [before, after] = [this.self.before, this.self.after].map((side) =>
      side.reduce((sum, amount) => sum + Math.max(0, -amount), 0),
    );
    if (!before && !after) return [];
    return [`Widths leave out what shrank: ${formatChange(before, after, this.metric)}.`];
  }

  describeAll() {
    const { total } = comparison;
    const { index } = this.metric;
    const change = formatChange(total.old?.[index] ?? 0, total.new?.[index] ?? 0, this.metric);
    return `${nounOf(this.metric)} ${change}`;
  }

  /**
   * @param {number} context
   * @returns {[string, string][]}
   */
  describeContext(context) {
    const { before, after } = this.inclusive;
    const label = amountLabel(this.metric, "inclusive");
    return [
      [label, formatChange(before[context], after[context], this.metric)],
      ...this.describeSelf([context]),
    ];
  }

  /**
   * @param {ArrayLike<number>} contexts
   * @returns {[string, string][]}
   */
  describeSelf(contexts) {
    const hasCalls = !isInside(functions[this.fn[contexts[0]]]);
    return pathMetricsBeside(this.metric)
      .filter(({ name }) => hasCalls || name !== "calls")
      .map((metric) => {
        const before = sumOver(comparison.contexts.old[metric.index], contexts);
        const after = sumOver(comparison.contexts.new[metric.index], contexts);
        return [amountLabel(metric, "self"), formatChange(before, after, metric)];
      });
  }

  /**
   * @param {ArrayLike<number>} contexts
   * @param {boolean} isInclusive
   */
  shadeOf(contexts, isInclusive) {
    const { before, after, growth } = isInclusive ? this.inclusive : this.self;
    const change = sumOver(growth, contexts);
    const larger = Math.max(...[before, after].map((side) => Math.abs(sumOver(side, contexts))));
    const strength = STRENGTHS.filter((share) => Math.abs(change) > share * larger).length;
    return strength ? `${change > 0 ? "more" : "less"}-${strength}` : "same";
  }
}
