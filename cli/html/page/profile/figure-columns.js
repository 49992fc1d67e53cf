// The columns that show a profile's figures.
/** @import { Column } from "../base/table.js" */
/** @import { Figures, Form } from "../analysis/figures.js" */
/** @import { Spread } from "../analysis/spread.js" */
/** @import { RankedProfile } from "./amounts.js" */
import { amountOf } from "../analysis/figures.js";
import { recording } from "../analysis/recording.js";
import { amountColumn, countColumn, timeColumn } from "../base/columns.js";
import { functions, isInside } from "../base/data.js";
import { titleOf } from "../base/units.js";
import { formatCalls } from "./amounts.js";

/**
 * @template Row
 * @param {RankedProfile} ranked
 * @param {Form} form
 * @param {(row: Row) => Figures} figuresOf
 * @returns {Column<Row>}
 */
export function rankedColumn(ranked, form, figuresOf) {
  return {
    title: form === "self" ? ranked.selfTitle : ranked.inclusiveTitle,
    putsZeroLast: ranked.shrunk > 0,
    key: (row) => amountOf(figuresOf(row), form, ranked.metric),
    cell: (row) => [ranked.format(figuresOf(row), form)],
  };
}

/**
 * A column of amounts for each metric besides the ranking one and calls.
 * @template Row
 * @param {RankedProfile} ranked
 * @param {(row: Row) => Figures} figuresOf
 * @param {Form} form
 * @returns {Column<Row>[]}
 */
export function otherMetricColumns(ranked, figuresOf, form = "self") {
  return ranked.otherMetrics.map((metric) =>
    amountColumn(
      titleOf(metric),
      (row) => amountOf(figuresOf(row), form, metric),
      (row) => ranked.format(figuresOf(row), form, metric),
    ),
  );
}

/**
 * Inside rows have a dash, since their calls are not counted. Where all rows are such, there is no
 * column.
 * @template Row
 * @param {(row: Row) => Figures} figuresOf
 * @param {(row: Row) => number} calleeOf
 * @returns {Column<Row>[]}
 */
export function callsColumns(figuresOf, calleeOf) {
  if (recording.lacksProbes) return [];
  /** @type {Column<Row>} */
  const column = countColumn("Calls", (row) => figuresOf(row).table.callsOf(figuresOf(row).row));
  return [
    {
      ...column,
      cell: (row) => (isInside(functions[calleeOf(row)]) ? ["–"] : [formatCalls(figuresOf(row))]),
    },
  ];
}

/**
 * @template Row
 * @param {(row: Row) => Spread} spreadOf
 * @returns {Column<Row>[]}
 */
export function spreadColumns(spreadOf) {
  return [
    countColumn("Calls", (row) => spreadOf(row).calls),
    timeColumn("Shortest", (row) => spreadOf(row).min),
    timeColumn("Median", (row) => spreadOf(row).percentile(50)),
    timeColumn("p99", (row) => spreadOf(row).percentile(99)),
    timeColumn("Longest", (row) => spreadOf(row).max),
  ];
}
