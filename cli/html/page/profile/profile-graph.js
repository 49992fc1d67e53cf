/** @import { Graph } from "../flame/frames.js" */
/** @import { Figures } from "../analysis/figures.js" */
/** @import { RankedProfile } from "./amounts.js" */
import { FigureTable } from "../analysis/figures.js";
import { functions, isInside } from "../base/data.js";
import { formatCount, formatTotal, titleOf } from "../base/units.js";
import { functionActions } from "./controls.js";

/**
 * A profile's contexts, as wide as the ranking metric.
 * @implements {Graph}
 */
export class ProfileGraph {
  /** @param {RankedProfile} ranked */
  constructor(ranked) {
    const { contexts, used } = ranked.profile;
    this.ranked = ranked;
    this.metric = ranked.metric;
    this.parent = contexts.parent;
    this.fn = contexts.fn;
    this.used = used;
    this.table = contexts.figures;
    this.weights = new Float64Array(this.fn.length).map((_, context) =>
      Math.max(0, this.table.get("self", context, this.metric.index)),
    );
    this.actionsFor = functionActions;
  }

  describeAll() {
    return formatTotal(this.ranked.total, this.metric);
  }

  /** @param {number} context */
  describeContext(context) {
    const figures = { table: this.table, row: context, fn: this.fn[context] };
    const width = this.ranked.formatWithShare(figures, "inclusive");
    return this.describe(figures, [[this.ranked.inclusiveTitle.toLowerCase(), width]]);
  }

  /** @param {Int32Array} contexts */
  describeSelf(contexts) {
    const table = new FigureTable(1);
    for (const context of contexts) table.addSelf(0, this.table, context);
    return this.describe({ table, row: 0, fn: this.fn[contexts[0]] }, []);
  }

  /**
   * @param {Required<Figures>} figures
   * @param {[string, string][]} inclusive What stands between the calls and the self amounts.
   * @returns {[string, string][]}
   */
  describe(figures, inclusive) {
    const { ranked } = this;
    /** @type {[string, string][]} */
    const calls = [];
    /** @type {[string, string][]} */
    const self = [];
    const withShare = ranked.formatWithShare(figures, "self");
    if (!isInside(functions[figures.fn])) {
      const count = formatCount(figures.table.callsOf(figures.row));
      calls.push(["calls", ranked.ranksByCalls ? withShare : count]);
    }
    if (!ranked.ranksByCalls) self.push([ranked.selfTitle.toLowerCase(), withShare]);
    for (const metric of ranked.otherMetrics) {
      if (figures.table.get("self", figures.row, metric.index) === 0) continue;
      self.push([`self ${titleOf(metric).toLowerCase()}`, ranked.format(figures, "self", metric)]);
    }
    return [...calls, ...inclusive, ...self];
  }
}
