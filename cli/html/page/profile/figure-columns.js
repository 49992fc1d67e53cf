// The columns that show a profile's figures.
/** @import { Column } from "../base/table.js" */
/** @import { Figures, Form } from "../analysis/figures.js" */
/** @import { RankedProfile } from "./amounts.js" */
import { amountOf } from "../analysis/figures.js";
import { amountColumn, countColumn } from "../base/columns.js";
import { functions, isInside } from "../base/data.js";
import { titleOf } from "../base/units.js";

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
    key: (row) => amountOf(figuresOf(row), form, ranked.metric),
    cell: (row) => [ranked.format(figuresOf(row), form)],
  };
}

/**
 * A column of self amounts for each metric besides the ranking one and calls.
 * @template Row
 * @param {RankedProfile} ranked
 * @param {(row: Row) => Figures} figuresOf
 * @returns {Column<Row>[]}
 */
export function otherMetricColumns(ranked, figuresOf) {
  return ranked.otherMetrics.map((metric) =>
    amountColumn(
      titleOf(metric),
      (row) => amountOf(figuresOf(row), "self", metric),
      (row) => ranked.format(figuresOf(row), "self", metric),
    ),
  );
}

/**
 * Inside rows have a dash, since their calls are not counted.
 * @template Row
 * @param {(row: Row) => Figures} figuresOf
 * @param {(row: Row) => number} calleeOf
 * @returns {Column<Row>}
 */
export function callsColumn(figuresOf, calleeOf) {
  /** @type {Column<Row>} */
  const column = countColumn("Calls", (row) => figuresOf(row).table.callsOf(figuresOf(row).row));
  return {
    ...column,
    cell: (row) => (isInside(functions[calleeOf(row)]) ? ["–"] : column.cell(row)),
  };
}
