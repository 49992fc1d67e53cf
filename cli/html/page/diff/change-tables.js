/** @import { Metric } from "../base/data.js" */
/** @import { Column } from "../base/table.js" */
/** @import { Change } from "./comparison.js" */
import { functionColumn } from "../base/columns.js";
import { metrics } from "../base/data.js";
import { card, element, note } from "../base/dom.js";
import { identityCard } from "../base/identity.js";
import { Table } from "../base/table.js";
import { formatAmount } from "../base/units.js";
import { comparison, formatChange, formatGrowth, growthOf, metricsBeside } from "./comparison.js";

/**
 * The old and new amounts of a metric, and the difference.
 * @template Row
 * @param {Metric} metric
 * @param {(row: Row) => Change} changeOf
 * @returns {Column<Row>[]}
 */
function changeColumns(metric, changeOf) {
  const noun = metric.name === "calls" ? "calls" : "self";
  /** @type {(side: "old" | "new", title: string) => Column<Row>} */
  const sideColumn = (side, title) => ({
    title: `${title} ${noun}`,
    key: (row) => changeOf(row)[side]?.[metric.index] ?? -Infinity,
    cell(row) {
      const amounts = changeOf(row)[side];
      return [amounts ? formatAmount(amounts[metric.index], metric) : "–"];
    },
  });
  /** @type {Column<Row>} */
  const difference = {
    title: `± ${noun}`,
    key: (row) => Math.abs(growthOf(changeOf(row), metric)),
    cell(row) {
      const growth = growthOf(changeOf(row), metric);
      const look = ["better", "dim", "worse"][changeOf(row).trends[metric.index] + 1];
      return [element("span", { class: look }, growth ? formatGrowth(growth, metric) : "–")];
    },
  };
  return [difference, sideColumn("old", "Old"), sideColumn("new", "New")];
}

/**
 * The reasons are about the metric that the command ranked by.
 * @param {Metric[]} shown
 */
function hasReasons(shown) {
  return shown.includes(metrics[0]);
}

/**
 * Its rows are the indexes of functions.
 * @param {Metric} ranking
 */
export function makeChangeTable(ranking) {
  const { changes } = comparison;
  const inOrder = metricsBeside(ranking);
  /** @type {Column<number>} */
  const why = { title: "Why", key: (i) => changes[i].why, cell: (i) => [changes[i].why] };
  /** @type {Column<number>[]} */
  const columns = [
    ...inOrder.flatMap((metric) => changeColumns(metric, (/** @type {number} */ i) => changes[i])),
    ...(hasReasons(inOrder) ? [why] : []),
    functionColumn((i) => i),
  ];
  return new Table("functions", columns, []);
}

/**
 * The change of one function, by its caller.
 * @param {number} index
 */
function changesByCaller(index) {
  const { contexts, changes } = comparison;
  /** @type {Map<number, Change & {old: number[], new: number[], caller: number}>} */
  const byCaller = new Map();
  contexts.fn.forEach((fn, i) => {
    if (fn !== index) return;
    const caller = contexts.fn[contexts.parent[i]] ?? -1;
    const none = () => metrics.map(() => 0);
    const sum = byCaller.get(caller) ?? { caller, old: none(), new: none(), trends: [], why: "" };
    for (const metric of metrics) {
      sum.old[metric.index] += contexts.old[metric.index][i];
      sum.new[metric.index] += contexts.new[metric.index][i];
      const trend = changes[index].trends[metric.index];
      sum.trends[metric.index] = trend * growthOf(sum, metric) > 0 ? trend : 0;
    }
    byCaller.set(caller, sum);
  });
  return [...byCaller.values()];
}

/**
 * @param {number} index
 * @param {Metric} ranking
 */
export function changeView(index, ranking) {
  const shown = metricsBeside(ranking);
  const change = comparison.changes[index];
  const identity = identityCard(
    index,
    shown.map((metric) => [
      metric.name === "calls" ? "Calls" : "Self",
      formatChange(change.old?.[metric.index] ?? 0, change.new?.[metric.index] ?? 0, metric),
    ]),
  );
  if (hasReasons(shown))
    identity.append(note(change.why ? `Why: ${change.why}.` : "The change is within the noise."));
  const rows = changesByCaller(index);
  /** @type {Column<(typeof rows)[number]>[]} */
  const columns = [
    ...shown.flatMap((metric) => changeColumns(metric, (/** @type {Change} */ row) => row)),
    functionColumn((row) => row.caller),
  ];
  return [identity, card("By caller", new Table("callers", columns, rows).element)];
}
