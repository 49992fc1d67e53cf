// The tables below the flame graph. Their rows are the indexes of functions.
/** @import { Column } from "../base/table.js" */
/** @import { RankedProfile } from "./amounts.js" */
import { CPU, WAIT, amountOf } from "../analysis/figures.js";
import { recording } from "../analysis/recording.js";
import { blockedTimes } from "../analysis/waits.js";
import { limits, phrases, say } from "../analysis/wording.js";
import { amountColumn, functionColumn, shareColumn } from "../base/columns.js";
import { functions, metrics, shownKind } from "../base/data.js";
import { card, note } from "../base/dom.js";
import { Table } from "../base/table.js";
import { formatTime } from "../base/units.js";
import { callsColumns, otherMetricColumns, rankedColumn } from "./figure-columns.js";

/** @param {number} index */
const kindOfFunction = (index) => shownKind(functions[index]);

/**
 * The functions that were blocked for longest, where the ranking leaves that out.
 * @param {RankedProfile} ranked
 */
export function waitCards(ranked) {
  if (ranked.metric.index !== CPU || !ranked.profile.severalThreadsWaited) return [];
  const { profile } = ranked;
  const metric = metrics[WAIT];
  const figuresOf = (/** @type {number} */ index) => profile.functionAt(index);
  const { blocked, idle } = blockedTimes(profile);
  const waitOf = (/** @type {number} */ index) => blocked[index];
  const whole = blocked.reduce((sum, ns) => sum + ns, 0);
  const longest = profile.used
    .filter((index) => whole > 0 && 100 * waitOf(index) >= limits.LeastWaitPercent * whole)
    .sort((a, b) => waitOf(b) - waitOf(a))
    .slice(0, limits.MostWaits);
  const format = (/** @type {number} */ index) =>
    ranked.markOf(waitOf(index), metric, profile.isRough(figuresOf(index), "self")) +
    formatTime(waitOf(index));
  /** @type {Column<number>[]} */
  const columns = [
    amountColumn("Blocked", waitOf, format),
    shareColumn(waitOf, whole, kindOfFunction),
    ...callsColumns(figuresOf, (i) => i),
    functionColumn((i) => i),
  ];
  const content = [
    ...(longest.length ? [new Table("waits", columns, longest).element] : []),
    ...(idle ? [note(say(phrases.IdleWorkers, formatTime(idle)))] : []),
  ];
  return content.length ? [card("Largest waits", ...content)] : [];
}

/**
 * It starts empty.
 * @param {RankedProfile} ranked
 */
export function makeFunctionTable(ranked) {
  const { profile, metric } = ranked;
  const figuresOf = (/** @type {number} */ index) => profile.functionAt(index);
  const [calls] = callsColumns(figuresOf, (i) => i);
  /** @type {Column<number>[]} */
  const columns = [
    calls && ranked.ranksByCalls ? calls : rankedColumn(ranked, "self", figuresOf),
    shareColumn((i) => amountOf(figuresOf(i), "self", metric), ranked.whole, kindOfFunction),
    ...otherMetricColumns(ranked, figuresOf),
    rankedColumn(ranked, "inclusive", figuresOf),
  ];
  if (metric.hasInclusiveForm && !recording.lacksProbes) {
    columns.push(
      amountColumn(
        "External",
        (i) => ranked.external(i),
        (i) => ranked.formatExternal(i),
      ),
    );
  }
  if (calls && !ranked.ranksByCalls) {
    columns.push(calls, {
      title: "Per call",
      key: (i) => ranked.perCall(figuresOf(i)),
      cell: (i) => [ranked.formatPerCall(figuresOf(i))],
    });
  }
  return new Table("functions", [...columns, functionColumn((i) => i)], []);
}
