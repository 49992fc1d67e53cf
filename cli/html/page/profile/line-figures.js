// The figures of lines without probes, which a function's source and the table of lines share.
/** @import { SampledLine } from "../analysis/sampled-lines.js" */
/** @import { RankedProfile } from "./amounts.js" */
import { FIELD, WALL, WORK, amountOf } from "../analysis/figures.js";
import { formatCount } from "../base/units.js";

/**
 * @typedef {object} LineFigure
 * @property {string} title
 * @property {(line: SampledLine) => number} amountOf
 * @property {(line: SampledLine) => string} format
 */

/**
 * @param {string} title
 * @param {number} field
 * @returns {LineFigure}
 */
function countFigure(title, field) {
  const countOf = (/** @type {SampledLine} */ { table, row }) => table.get("inclusive", row, field);
  return { title, amountOf: countOf, format: (line) => formatCount(countOf(line)) };
}

/**
 * @param {RankedProfile} ranked
 * @returns {LineFigure[]} The first is that of `lineMetric`.
 */
export function lineFigures(ranked) {
  const counts = WORK < 0 ? [] : [countFigure("Work", WORK), countFigure("Calls", FIELD.callsMade)];
  if (ranked.listsWork) return counts;
  return [
    {
      title: "Inclusive",
      amountOf: (line) => amountOf(line, "inclusive", ranked.lineMetric),
      format: (line) => ranked.formatSampled(line, "inclusive"),
    },
    {
      title: "Self CPU",
      amountOf: ({ table, row }) => table.get("self", row, WALL),
      format: (line) => ranked.formatSampled(line, "self"),
    },
    ...counts,
  ];
}
