// The kinds of column that any table may have.
/** @import { Count } from "./data.js" */
/** @import { Column } from "./table.js" */
import { functions, originOf } from "./data.js";
import { element } from "./dom.js";
import { functionLink, kindTag } from "./function-names.js";
import { formatCount, formatShare, formatTime } from "./units.js";

const MAX_INDENT = 24;

/**
 * The style of a nested name. However deep it is, half of its cell is left for it.
 * @param {number} depth
 */
export function indentOf(depth) {
  return `margin-left: min(${2 * Math.min(depth, MAX_INDENT)}ch, 50%)`;
}

/**
 * A column of amounts, with a dash for none.
 * @template Row
 * @param {string} title
 * @param {(row: Row) => number} amountOf
 * @param {(row: Row) => string} format
 * @returns {Column<Row>}
 */
export function amountColumn(title, amountOf, format) {
  return { title, key: amountOf, cell: (row) => [amountOf(row) ? format(row) : "–"] };
}

/**
 * @template Row
 * @param {string} title
 * @param {(row: Row) => number} timeOf
 */
export function timeColumn(title, timeOf) {
  return amountColumn(title, timeOf, (row) => formatTime(timeOf(row)));
}

/**
 * @template Row
 * @param {string} title
 * @param {(row: Row) => Count | bigint} valueOf
 * @returns {Column<Row>}
 */
export function countColumn(title, valueOf) {
  return { title, key: (row) => BigInt(valueOf(row)), cell: (row) => [formatCount(valueOf(row))] };
}

/**
 * @template Row
 * @param {(row: Row) => number} partOf
 * @param {number} whole
 * @param {(row: Row) => string} [kindOf] The kind of function, which colours the bar.
 * @returns {Column<Row>}
 */
export function shareColumn(partOf, whole, kindOf) {
  return {
    title: "Share",
    key: partOf,
    cell(row) {
      const share = formatShare(partOf(row), whole);
      const kind = `share ${kindOf?.(row) ?? ""}`;
      return [element("span", { class: kind, style: `--share: ${share}` }, share)];
    },
  };
}

/**
 * @template Row
 * @param {string} title
 * @param {(row: Row) => string} textOf
 * @returns {Column<Row>}
 */
export function textColumn(title, textOf) {
  return {
    title,
    isText: true,
    key: (row) => textOf(row).toLowerCase(),
    cell: (row) => [element("span", { class: "name", title: textOf(row) }, textOf(row))],
  };
}

/**
 * @template Row
 * @param {(row: Row) => number} indexOf It is -1 for the caller of a thread's first function.
 * @returns {Column<Row>}
 */
export function functionColumn(indexOf) {
  return {
    title: "Function",
    isText: true,
    key: (row) => functions[indexOf(row)]?.label.toLowerCase() ?? "",
    cell(row) {
      if (indexOf(row) < 0) return ["(start of a thread)"];
      const fn = functions[indexOf(row)];
      const place = element("span", { class: "dim" }, originOf(fn));
      return [
        element("div", { class: "function" }, functionLink(indexOf(row)), kindTag(fn), place),
      ];
    },
  };
}
