/** @import { Graph } from "../flame/frames.js" */
/** @import { Figures } from "../analysis/figures.js" */
/** @import { RankedProfile } from "./amounts.js" */
import { FigureTable, amountOf } from "../analysis/figures.js";
import { recording } from "../analysis/recording.js";
import { functions, isInside } from "../base/data.js";
import { subtreeSums } from "../base/forest.js";
import { formatAmount, formatCount, formatTotal, titleOf } from "../base/units.js";
import { functionActions } from "./controls.js";
import { insideOffer } from "./inside-offer.js";

/**
 * A profile's contexts, as wide as the ranking metric. One whose live bytes shrank adds no width.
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
    /** It is null if nothing shrank, so that the widths are the inclusive amounts. */
    this.grown = ranked.shrunk ? subtreeSums(this.parent, this.weights) : null;
    this.actionsFor = functionActions;
    this.offerMore = insideOffer;
  }

  describeAll() {
    const { total, whole, shrunk } = this.ranked;
    const [net, up, down] = [total, whole, shrunk].map((each) => formatTotal(each, this.metric));
    return shrunk ? `${up} grew and ${down} shrank, so ${net}` : net;
  }

  /** @param {number} context */
  describeContext(context) {
    const figures = { table: this.table, row: context, fn: this.fn[context] };
    const inclusive = this.ranked.formatWithShare(figures, "inclusive");
    return this.describe(figures, [
      [this.ranked.inclusiveTitle.toLowerCase(), inclusive],
      ...this.describeGrowth(
        this.grown?.[context] ?? 0,
        amountOf(figures, "inclusive", this.metric),
      ),
    ]);
  }

  /** @param {Int32Array} contexts */
  describeSelf(contexts) {
    const table = new FigureTable(1);
    for (const context of contexts) table.addSelf(0, this.table, context);
    const figures = { table, row: 0, fn: this.fn[contexts[0]] };
    const grown = contexts.reduce((sum, context) => sum + this.weights[context], 0);
    return this.describe(
      figures,
      this.describeGrowth(grown, amountOf(figures, "self", this.metric)),
    );
  }

  /**
   * Explains a frame that is wider than its amount.
   * @param {number} grown
   * @param {number} amount
   * @returns {[string, string][]}
   */
  describeGrowth(grown, amount) {
    if (!this.grown || grown === amount) return [];
    return [
      ["grew", formatAmount(grown, this.metric)],
      ["shrank", formatAmount(grown - amount, this.metric)],
    ];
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
    const hasCalls = !isInside(functions[figures.fn]) && !figures.table.lacksCalls(figures.row);
    if (hasCalls && !recording.lacksProbes) {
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
