// The tables below the flame graph. Their rows are the indexes of functions.
/** @import { Column } from "../base/table.js" */
/** @import { RankedProfile } from "./amounts.js" */
import { CPU, WAIT, amountOf } from "../analysis/figures.js";
import { recording } from "../analysis/recording.js";
import { amountColumn, functionColumn, shareColumn } from "../base/columns.js";
import { functions, metrics } from "../base/data.js";
import { card } from "../base/dom.js";
import { Table } from "../base/table.js";
import { callsColumn, otherMetricColumns, rankedColumn } from "./figure-columns.js";

const MOST_WAITS = 5;
const LEAST_WAIT_SHARE = 0.01;

/** @param {number} index */
const kindOfFunction = (index) => functions[index].kind;

/**
 * The functions that waited longest, where the ranking leaves that out.
 * @param {RankedProfile} ranked
 */
export function waitCards(ranked) {
  if (ranked.metric.index !== CPU || !recording.severalThreadsWaited) return [];
  const { profile } = ranked;
  const metric = metrics[WAIT];
  const figuresOf = (/** @type {number} */ index) => profile.functionAt(index);
  const waitOf = (/** @type {number} */ index) => amountOf(figuresOf(index), "self", metric);
  const whole = profile.totalOf(metric);
  const longest = profile.used
    .filter((index) => whole > 0 && waitOf(index) >= LEAST_WAIT_SHARE * whole)
    .sort((a, b) => waitOf(b) - waitOf(a))
    .slice(0, MOST_WAITS);
  /** @type {Column<number>[]} */
  const columns = [
    amountColumn("Wait", waitOf, (i) => ranked.format(figuresOf(i), "self", metric)),
    shareColumn(waitOf, whole, kindOfFunction),
    callsColumn(figuresOf, (i) => i),
    functionColumn((i) => i),
  ];
  return longest.length
    ? [card("Largest waits", new Table("waits", columns, longest).element)]
    : [];
}

/**
 * It starts empty.
 * @param {RankedProfile} ranked
 */
export function makeFunctionTable(ranked) {
  const { profile, metric } = ranked;
  const figuresOf = (/** @type {number} */ index) => profile.functionAt(index);
  const calls = callsColumn(figuresOf, (i) => i);
  /** @type {Column<number>[]} */
  const columns = [
    ranked.ranksByCalls ? calls : rankedColumn(ranked, "self", figuresOf),
    shareColumn((i) => amountOf(figuresOf(i), "self", metric), ranked.whole, kindOfFunction),
    ...otherMetricColumns(ranked, figuresOf),
    rankedColumn(ranked, "inclusive", figuresOf),
  ];
  if (metric.hasInclusiveForm) {
    columns.push(
      amountColumn(
        "External",
        (i) => ranked.external(i),
        (i) => ranked.formatExternal(i),
      ),
    );
  }
  if (!ranked.ranksByCalls) {
    columns.push(calls, {
      title: "Per call",
      key: (i) => ranked.perCall(figuresOf(i)),
      cell: (i) => [ranked.formatPerCall(figuresOf(i))],
    });
  }
  return new Table("functions", [...columns, functionColumn((i) => i)], []);
}
