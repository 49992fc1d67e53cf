// The percentiles of timed functions and phases on both sides, as in cli/view/SpreadDiffView.cpp.
/** @import { Column } from "../base/table.js" */
/** @import { SpreadChange } from "./comparison.js" */
import { link } from "../base/address.js";
import { functionColumn } from "../base/columns.js";
import { card, element, note } from "../base/dom.js";
import { tabSettings } from "../base/shell.js";
import { Table } from "../base/table.js";
import { formatCount, formatShare, formatTime } from "../base/units.js";
import { comparison } from "./comparison.js";

/**
 * @param {SpreadChange} change
 * @param {"median" | "p99"} which
 */
function shiftOf(change, which) {
  return change.old && change.new ? change.new[which] - change.old[which] : 0;
}

/**
 * The larger of the two changes that exceed the noise, or 0.
 * @param {SpreadChange} change
 */
function markedShiftOf(change) {
  const { median, p99 } = change.trends;
  return Math.max(median * shiftOf(change, "median"), p99 * shiftOf(change, "p99"));
}

/**
 * @param {"median" | "p99" | "max"} which
 * @returns {Column<SpreadChange>[]}
 */
function sideColumns(which) {
  return /** @type {const} */ (["old", "new"]).map((side) => ({
    title: `${side === "old" ? "Old" : "New"} ${which}`,
    key: (change) => change[side]?.[which] ?? -1,
    cell: ({ [side]: times }) => [times ? formatTime(times[which]) : "–"],
  }));
}

/**
 * @param {"median" | "p99"} which
 * @returns {Column<SpreadChange>}
 */
function shiftColumn(which) {
  return {
    title: `± ${which}`,
    key: (change) => Math.abs(shiftOf(change, which)) / (change.old?.[which] || Infinity),
    cell(change) {
      const [before, shift] = [change.old?.[which], shiftOf(change, which)];
      if (!before || !change.new) return ["–"];
      const text = ["-", "", "+"][Math.sign(shift) + 1] + formatShare(Math.abs(shift), before);
      const look = ["better", "dim", "worse"][change.trends[which] + 1];
      return [element("span", { class: look }, text)];
    },
  };
}

/** @returns {Column<SpreadChange>} */
function timedColumn() {
  const ofFunction = functionColumn((/** @type {SpreadChange} */ change) => change.fn);
  return {
    title: "Timed",
    isText: true,
    key: (change) => (change.fn < 0 ? change.phase.toLowerCase() : ofFunction.key(change)),
    cell(change) {
      if (change.fn >= 0) return ofFunction.cell(change);
      const name = element("span", { class: "name", title: change.phase }, change.phase);
      return [name, element("span", { class: "dim" }, "phase")];
    },
  };
}

/**
 * There is no card if there are no spreads.
 * @param {SpreadChange[]} spreads
 */
export function percentileCards(spreads) {
  if (spreads.length === 0) return [];
  /** @type {Column<SpreadChange>[]} */
  const columns = [
    {
      title: "Change",
      key: markedShiftOf,
      cell(change) {
        if (!change.old || !change.new) return [change.new ? "new" : "vanished"];
        const trends = new Set(Object.values(change.trends).filter(Boolean));
        if (trends.size !== 1) return [trends.size ? "mixed" : "–"];
        const [look, word] = trends.has(1) ? ["worse", "slower"] : ["better", "faster"];
        return [element("span", { class: look }, word)];
      },
    },
    ...[shiftColumn("median"), ...sideColumns("median")],
    ...[shiftColumn("p99"), ...sideColumns("p99")],
    ...sideColumns("max"),
    timedColumn(),
  ];
  const table = new Table("percentiles", columns, spreads);
  return [card("Percentiles", table.element, note("A change in grey is within the noise."))];
}

/** Says above every view whether percentiles changed, since the flame graph shows only sums. */
export function percentileLines() {
  const count = comparison.spreads.filter(markedShiftOf).length;
  if (count === 0) return [];
  const noun = count === 1 ? "timed function or phase" : "timed functions and phases";
  const target = link(tabSettings("percentiles"), { class: "lead" }, "median or p99");
  return [element("p", {}, "The ", target, ` of ${formatCount(count)} ${noun} changed.`)];
}
