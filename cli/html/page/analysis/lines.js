// Adds up the figures of probed lines in the chosen paths.
/** @import { Figures } from "./figures.js" */
/** @import { Profile } from "./profile.js" */
/** @import { LinePlace } from "./recording.js" */
import { Forest } from "../base/forest.js";
import { FigureTable } from "./figures.js";
import { recording } from "./recording.js";
import { HIDDEN, KEPT, dropCalls } from "./reshape.js";
import { sumByKey, sumUpwards } from "./sums.js";

/** @typedef {Figures & LinePlace} Line */

/**
 * What a hidden function did counts for the line that called it.
 * @param {Profile} profile
 * @param {FigureTable} summed Its hidden rows lose their calls.
 * @returns {Line[]}
 */
export function sumLines(profile, summed) {
  const { rows, lines } = recording;
  if (!rows) return [];
  const figures = new FigureTable(rows.parent.length);
  const keys = new Int32Array(rows.parent.length).fill(-1);
  const heirs = keys.slice();
  rows.context.forEach((context, row) => {
    if (profile.fates[context] === KEPT) [heirs[row], keys[row]] = [row, rows.line[row]];
    if (profile.fates[context] === HIDDEN) {
      heirs[row] = heirs[rows.parent[row]] ?? -1;
      dropCalls(summed, row);
    }
    if (heirs[row] >= 0) figures.add(heirs[row], summed, row);
  });
  sumUpwards(rows.parent, figures);
  const table = sumByKey(new Forest(rows.parent), figures, keys, lines.length);
  return lines
    .map((line, row) => ({ ...line, table, row }))
    .filter(({ owner }) => profile.isUsed[owner]);
}
