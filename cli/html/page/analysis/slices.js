// Adds up the finished figures that cli/html/PageSlices.h describes.
/** @import { Entries, Part, Slice } from "./recording.js" */
/** @import { Tree } from "./reshape.js" */
import { metrics } from "../base/data.js";
import { CALLS, FIELD, FigureTable, halvesOf } from "./figures.js";
import { recording } from "./recording.js";
import { dropCalls } from "./reshape.js";

/**
 * The cells of some parts, and the largest unions that lie within those and do not overlap.
 * @param {Part[]} parts
 * @param {boolean} hasPhases Whether phases are chosen.
 * @returns {Slice[]}
 */
export function slicesOf(parts, hasPhases) {
  const free = new Set(parts.flatMap(({ cells }) => cells));
  const cells = [...free].map((index) => recording.cells[index]);
  const unions = cells
    .flatMap((cell) => cell.unions)
    .sort((a, b) => b.cells.length - a.cells.length)
    .filter(
      (union) =>
        union.isOfPhases === hasPhases &&
        union.cells.every((index) => free.has(index)) &&
        union.cells.every((index) => free.delete(index)),
    );
  return [...cells, ...unions];
}

/**
 * The amount of each metric that a choice leaves out with these slices.
 * @param {Slice[]} slices
 */
export function totalOfSlices(slices) {
  return metrics.map(({ index }) => slices.reduce((sum, { total }) => sum + total[index], 0));
}

/** @param {Entries} entries */
export function indexesOf({ steps }) {
  let last = 0;
  return steps.map((step) => (last += step));
}

/**
 * @param {FigureTable} table
 * @param {Entries} entries
 * @param {number[]} rows The row of the table that gets each entry.
 */
export function addEntries(table, { own, selfOnly }, rows) {
  for (const [name, list] of Object.entries(own)) {
    const field = FIELD[name];
    for (let i = 0; i < list.length; i++) table.addOwn(rows[i], field, Number(list[i]));
    if (field !== CALLS) continue;
    list.forEach((calls, i) => {
      const [high, low] = halvesOf(calls);
      table.addOwn(rows[i], FIELD.callsHigh, high);
      table.addOwn(rows[i], FIELD.callsLow, low);
    });
  }
  for (const [name, list] of Object.entries(selfOnly))
    list.forEach((amount, i) => table.addTo("self", rows[i], FIELD[name], amount));
}

/**
 * @param {Entries[]} all
 * @param {number} size
 */
export function sumEntries(all, size) {
  const sum = { figures: new FigureTable(size), isPresent: new Uint8Array(size) };
  for (const entries of all) {
    const rows = indexesOf(entries);
    for (const row of rows) sum.isPresent[row] = 1;
    addEntries(sum.figures, entries, rows);
  }
  return sum;
}

/**
 * A context includes the amounts of its function's lines, but their hits are not calls.
 * @param {ReturnType<sumEntries>} rows
 * @returns {Tree}
 */
export function contextsOfRows({ isPresent, figures }) {
  const { contexts, rows } = recording;
  if (!rows) return { ...contexts, isPresent, figures };
  const size = contexts.fn.length;
  const tree = { ...contexts, isPresent: new Uint8Array(size), figures: new FigureTable(size) };
  for (const isLine of [true, false]) {
    rows.context.forEach((context, row) => {
      if (!isPresent[row] || rows.line[row] >= 0 !== isLine) return;
      tree.isPresent[context] = 1;
      tree.figures.add(context, figures, row);
      if (isLine) dropCalls(tree.figures, context);
    });
  }
  return tree;
}
