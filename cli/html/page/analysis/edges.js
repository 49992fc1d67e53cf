// Who calls whom, as in cli/analysis/CallEdges.cpp.
/** @import { Figures } from "./figures.js" */
/** @import { Profile } from "./profile.js" */
import { sumByKey } from "./sums.js";

/** @typedef {Figures & {caller: number, callee: number}} Edge The caller is -1 at a root. */

/**
 * The calls to a function by their caller, or those from it by their callee.
 * @param {Profile} profile
 * @param {number} index
 * @param {"caller" | "callee"} far
 * @returns {Edge[]}
 */
export function edgesOf({ contexts, forest }, index, far) {
  /** @type {Map<number, number>} */
  const rowOfFunction = new Map();
  const rows = contexts.fn.map((callee, context) => {
    const caller = contexts.fn[contexts.parent[context]] ?? -1;
    const [own, other] = far === "caller" ? [callee, caller] : [caller, callee];
    if (own !== index) return -1;
    if (!rowOfFunction.has(other)) rowOfFunction.set(other, rowOfFunction.size);
    return rowOfFunction.get(other) ?? -1;
  });
  const table = sumByKey(forest, contexts.figures, rows, rowOfFunction.size);
  return [...rowOfFunction].map(([other, row]) => ({
    table,
    row,
    caller: far === "caller" ? other : index,
    callee: far === "caller" ? index : other,
  }));
}
