// The tables below the flame graph. Their rows are the indexes of functions.
/** @import { Column } from "../base/table.js" */
/** @import { RankedProfile } from "./amounts.js" */
import { CPU, NO_CORE, WAIT, WALL, amountOf } from "../analysis/figures.js";
import { recording } from "../analysis/recording.js";
import { amountColumn, functionColumn, shareColumn } from "../base/columns.js";
import { functions, metrics } from "../base/data.js";
import { card } from "../base/dom.js";
import { Table } from "../base/table.js";
import { formatTime } from "../base/units.js";
import { callsColumn, otherMetricColumns, rankedColumn } from "./figure-columns.js";

const MOST_WAITS = 5;
const LEAST_WAIT_SHARE = 0.01;

/** @param {number} index */
const kindOfFunction = (index) => functions[index].kind;

/**
 * Each function's blocked time, without the workers that only idled. cli/analysis/Waits.h has the rule.
 * @param {RankedProfile["profile"]} profile
 */
function blockedTimes({ contexts: { parent, fn, figures } }) {
  const roots = new Int32Array(fn.length);
  const awaited = new Float64Array(fn.length);
  fn.forEach((callee, context) => {
    roots[context] = parent[context] < 0 ? context : roots[parent[context]];
    if (functions[callee].waitsForWork && figures.get("self", context, WAIT))
      awaited[roots[context]] += figures.get("self", context, WALL);
  });
  const blocked = new Float64Array(functions.length);
  roots.forEach((root, context) => {
    const isIdle =
      awaited[root] > recording.limits.idleShare * figures.get("inclusive", root, WALL) &&
      functions[fn[root]].label !== "main";
    const noCore = NO_CORE < 0 ? 0 : figures.get("self", context, NO_CORE);
    if (!isIdle) blocked[fn[context]] += figures.get("self", context, WAIT) - noCore;
  });
  return blocked;
}

/**
 * The functions that were blocked for longest, where the ranking leaves that out.
 * @param {RankedProfile} ranked
 */
export function waitCards(ranked) {
  if (ranked.metric.index !== CPU || !recording.severalThreadsWaited) return [];
  const { profile } = ranked;
  const metric = metrics[WAIT];
  const figuresOf = (/** @type {number} */ index) => profile.functionAt(index);
  const blocked = blockedTimes(profile);
  const waitOf = (/** @type {number} */ index) => blocked[index];
  const whole = blocked.reduce((sum, ns) => sum + ns, 0);
  const longest = profile.used
    .filter((index) => whole > 0 && waitOf(index) >= LEAST_WAIT_SHARE * whole)
    .sort((a, b) => waitOf(b) - waitOf(a))
    .slice(0, MOST_WAITS);
  const format = (/** @type {number} */ index) =>
    ranked.markOf(waitOf(index), metric, profile.isRough(figuresOf(index), "self")) +
    formatTime(waitOf(index));
  /** @type {Column<number>[]} */
  const columns = [
    amountColumn("Blocked", waitOf, format),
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
