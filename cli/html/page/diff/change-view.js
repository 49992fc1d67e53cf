// One function of a diff: its change, and the callers and callees that have a part in it.
/** @import { Metric } from "../base/data.js" */
/** @import { Change } from "./comparison.js" */
import { functionColumn } from "../base/columns.js";
import { metrics } from "../base/data.js";
import { card, element, note } from "../base/dom.js";
import { subtreeSums } from "../base/forest.js";
import { functionLink } from "../base/function-names.js";
import { identityCard } from "../base/identity.js";
import { Table } from "../base/table.js";
import { changeColumns, hasReasons } from "./change-tables.js";
import {
  comparison,
  formatChange,
  formatGrowth,
  growthOf,
  amountLabel,
  markedGrowth,
  metricsBeside,
  pathMetricsBeside,
} from "./comparison.js";

/** @typedef {Change & {old: number[], new: number[], fn: number, marked: number[]}} Sum */

/**
 * Adds up contexts, for each function that `keyOf` gives.
 * @param {number[]} chosen
 * @param {(context: number) => number} keyOf
 * @param {Metric[]} shown
 * @param {Metric} [inclusive] The metric whose amounts include those of the contexts below.
 */
function sumsOf(chosen, keyOf, shown, inclusive) {
  const { contexts } = comparison;
  /** @type {Map<number, Sum>} */
  const sums = new Map();
  const none = () => metrics.map(() => 0);
  for (const metric of shown) {
    const { index } = metric;
    const [before, after, marked] = [
      contexts.old[index],
      contexts.new[index],
      markedGrowth(metric),
    ].map((column) => (metric === inclusive ? subtreeSums(contexts.parent, column) : column));
    for (const i of chosen) {
      const fn = keyOf(i);
      const sum = sums.get(fn) ?? {
        fn,
        old: none(),
        new: none(),
        marked: none(),
        trends: [],
        why: "",
      };
      sum.old[index] += before[i];
      sum.new[index] += after[i];
      sum.marked[index] += marked[i];
      const growth = growthOf(sum, metric);
      sum.trends[index] = growth * sum.marked[index] <= 0 ? 0 : growth > 0 ? 1 : -1;
      sums.set(fn, sum);
    }
  }
  return [...sums.values()];
}

/**
 * Those of the contexts for which `isWanted` holds, and for none above them with the same function.
 * Their inclusive amounts thus count a recursive call once.
 * @param {(context: number) => boolean} isWanted
 */
function outermost(isWanted) {
  const { parent, fn } = comparison.contexts;
  const nearest = new Int32Array(fn.length);
  return [...fn.keys()].filter((i) => {
    let above = nearest[parent[i]] ?? -1;
    nearest[i] = isWanted(i) ? i : above;
    if (nearest[i] !== i) return false;
    while (above >= 0 && fn[above] !== fn[i]) above = nearest[parent[above]] ?? -1;
    return above < 0;
  });
}

/**
 * Says what of the function's change exceeds the noise.
 * @param {Change} change
 * @param {Sum[]} callees
 * @param {Metric} ranking
 */
function explanation(change, callees, ranking) {
  const { index } = ranking;
  const lines = [];
  if (change.oldName) lines.push(note(`The old side has it as ${change.oldName}.`));
  if (change.why && hasReasons(metricsBeside(ranking))) lines.push(note(`Why: ${change.why}.`));
  else if (!change.trends[index])
    lines.push(note(`The change of its ${amountLabel(ranking, "self")} is within the noise.`));
  const sizeOf = (/** @type {Sum} */ sum) => Math.abs(growthOf(sum, ranking));
  const [most] = callees.filter((sum) => sum.trends[index]).sort((a, b) => sizeOf(b) - sizeOf(a));
  if (most) {
    const among = callees.some((sum) => sizeOf(sum) > sizeOf(most))
      ? "Of the callees whose change exceeds the noise, "
      : "Of its callees, ";
    const growth = formatGrowth(growthOf(most, ranking), ranking);
    const words = [among, functionLink(most.fn), ` changed most: ${growth}.`];
    lines.push(element("p", {}, ...words));
  }
  return lines;
}

/**
 * @param {string} title
 * @param {Sum[]} rows
 * @param {Metric[]} shown
 * @param {Metric} [inclusive]
 */
function sumsCard(title, rows, shown, inclusive) {
  const columns = shown.flatMap((metric) =>
    changeColumns(
      metric,
      (/** @type {Sum} */ row) => row,
      amountLabel(metric, metric === inclusive ? "inclusive" : "self"),
    ),
  );
  columns.push(functionColumn((row) => row.fn));
  return card(title, new Table(inclusive ? "callees" : "callers", columns, rows).element);
}

/**
 * @param {number} index
 * @param {Metric} ranking
 */
export function changeView(index, ranking) {
  const { parent, fn } = comparison.contexts;
  const shown = pathMetricsBeside(ranking);
  const change = comparison.changes[index];
  const own = [...fn.keys()].filter((i) => fn[i] === index);
  const below = outermost((i) => fn[parent[i]] === index && fn[i] !== index);
  const callers = sumsOf(own, (i) => fn[parent[i]] ?? -1, shown);
  const callees = sumsOf(below, (i) => fn[i], shown, ranking);
  const [whole] = sumsOf(
    outermost((i) => fn[i] === index),
    () => index,
    [ranking],
    ranking,
  );

  /** @type {(metric: Metric, form: "self" | "inclusive", amounts: Change) => [string, string]} */
  const figure = (metric, form, amounts) => [
    amountLabel(metric, form).replace(/^./, (first) => first.toUpperCase()),
    formatChange(amounts.old?.[metric.index] ?? 0, amounts.new?.[metric.index] ?? 0, metric),
  ];
  const identity = identityCard(index, [
    figure(ranking, "inclusive", whole),
    ...metricsBeside(ranking).map((metric) => figure(metric, "self", change)),
  ]);
  identity.append(...explanation(change, callees, ranking));
  return [
    identity,
    ...(callees.length ? [sumsCard("By callee", callees, shown, ranking)] : []),
    sumsCard("By caller", callers, shown),
  ];
}
