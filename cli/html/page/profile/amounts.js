// A profile's figures as text, with the `~` marks that cli/view/Cells.cpp gives them.
/** @import { Metric } from "../base/data.js" */
/** @import { Figures, Form } from "../analysis/figures.js" */
/** @import { Profile } from "../analysis/profile.js" */
/** @import { SampledLine } from "../analysis/sampled-lines.js" */
import {
  BLOCKING,
  CALLS,
  NO_CORE,
  FIELD,
  TIMES,
  WALL,
  WORK,
  amountOf,
} from "../analysis/figures.js";
import { recording } from "../analysis/recording.js";
import { limits } from "../analysis/wording.js";
import { metrics } from "../base/data.js";
import { formatAmount, formatCount, formatShare, formatTime, titleOf } from "../base/units.js";

/**
 * @param {Figures} figures
 * @param {Form} form
 */
export function formatCalls({ table, row }, form = "self") {
  return table.lacksCalls(row, form) ? "–" : formatCount(table.callsOf(row, form));
}

/** @param {Figures} figures */
function knownCallsOf({ table, row }) {
  return table.lacksCalls(row) ? 0 : table.get("self", row, CALLS);
}

/** A profile, and the metric that ranks its rows and that shares refer to. */
export class RankedProfile {
  /**
   * @param {Profile} profile
   * @param {Metric} metric
   */
  constructor(profile, metric) {
    this.profile = profile;
    this.metric = metric;
    this.total = profile.totalOf(metric);
    this.whole = profile.wholeOf(metric);
    /** What some contexts freed beyond what they allocated, over a span of time. */
    this.shrunk = this.whole - this.total;
    this.ranksByCalls = metric.index === CALLS;
    this.ranksByWork = metric.index === WORK;
    const hasSamples = profile.samples.some((row) =>
      profile.sampled.get("self", row, FIELD.samples),
    );
    const isShort = profile.totalOf(metrics[WALL]) < limits.ShortRunNs;
    /** Lines without probes show only their work if it ranks, or if they have next to no times. */
    this.listsWork =
      this.ranksByWork || (WORK >= 0 && metric.index === WALL && (isShort || !hasSamples));
    /** What ranks those lines. They have only times and work. */
    this.lineMetric = TIMES.includes(metric.index) ? metric : metrics[WALL];
    if (this.listsWork) this.lineMetric = metrics[WORK];
    /**
     * These get columns of their own, beside the ranking metric and calls. Those of the heap go with
     * each other, and so do times. Without probes, all time is CPU time. Work goes with times, but
     * stands alone where it ranks.
     */
    this.otherMetrics = metrics.filter(
      (other) =>
        !this.ranksByWork &&
        other !== metric &&
        other.index !== CALLS &&
        other.index !== NO_CORE &&
        !recording.lacksProbes &&
        other.isOfHeap === metric.isOfHeap &&
        (other.index !== BLOCKING || profile.totalOf(other) > 0),
    );
    const isPlain = metric.index === WALL;
    this.selfTitle = this.ranksByCalls ? "Calls" : isPlain ? "Self" : `Self ${titleOf(metric)}`;
    this.inclusiveTitle = metric.hasInclusiveForm ? "Inclusive" : `${titleOf(metric)} with callees`;
  }

  /**
   * @param {Figures} figures
   * @param {Form} form
   */
  format(figures, form, metric = this.metric) {
    if (metric.index === CALLS) return formatCalls(figures, form);
    const amount = amountOf(figures, form, metric);
    return (
      this.markOf(amount, metric, this.profile.isRough(figures, form)) +
      formatAmount(amount, metric)
    );
  }

  /**
   * @param {Figures} figures
   * @param {Form} form
   */
  formatWithShare(figures, form) {
    if (this.ranksByCalls && figures.table.lacksCalls(figures.row, form)) return "–";
    const share = formatShare(amountOf(figures, form, this.metric), this.whole);
    return `${this.format(figures, form)} (${share})`;
  }

  /**
   * A sampled line's self time is always CPU time. Where lines list work, this is that.
   * @param {SampledLine} line
   * @param {Form} form
   */
  formatSampled(line, form) {
    if (this.listsWork) return formatCount(amountOf(line, form, this.lineMetric));
    const amount = amountOf(line, form, form === "self" ? metrics[WALL] : this.lineMetric);
    const mayOverlap = form === "inclusive" && line.hasSeveralCalls && line.recurs;
    return (mayOverlap || line.table.isRough(form, line.row) ? "~" : "") + formatTime(amount);
  }

  /**
   * The mean amount of a call. It is 0 for a row that has no calls because its only call began
   * before a fork or reset.
   * @param {Figures} figures
   */
  perCall(figures) {
    const calls = knownCallsOf(figures);
    return calls ? this.amountOfCalls(figures) / calls : 0;
  }

  /** @param {Figures} figures */
  formatPerCall(figures) {
    if (knownCallsOf(figures) === 0) return "–";
    const isRough = this.profile.isRough(figures, "inclusive");
    const mark = this.markOf(this.amountOfCalls(figures), this.metric, isRough);
    return mark + formatAmount(this.perCall(figures), this.metric);
  }

  /** @param {number} fn */
  external(fn) {
    return this.profile.external.get("inclusive", fn, this.metric.index);
  }

  /** @param {number} fn */
  formatExternal(fn) {
    const amount = this.external(fn);
    return this.markOf(amount, this.metric, false) + formatAmount(amount, this.metric);
  }

  /** @param {Figures} figures */
  amountOfCalls(figures) {
    return amountOf(figures, this.metric.hasInclusiveForm ? "inclusive" : "self", this.metric);
  }

  /**
   * @param {number} amount
   * @param {Metric} metric
   * @param {boolean} isRough
   */
  markOf(amount, metric, isRough) {
    if (!metric.isThreadTime) return "";
    return isRough || this.profile.isRoughInShortRun(metric, amount) ? "~" : "";
  }
}
