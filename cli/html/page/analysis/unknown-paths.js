// Which calls a profile lacks where code was built with --dwell-count=functions.
// cli/analysis/UnknownPaths.h gives the rule.
/** @import { FigureTable } from "./figures.js" */
/** @import { Profile } from "./profile.js" */
import { functions, hasUnknownPaths } from "../base/data.js";
import { CALLS, FIELD } from "./figures.js";

/**
 * Whether each node is (unknown path) or lies below it.
 * @param {{parent: number[], fn: number[]}} tree
 */
function unknownNodesOf({ parent, fn }) {
  const isUnknown = new Uint8Array(fn.length);
  fn.forEach((callee, node) => {
    isUnknown[node] = functions[callee].isUnknownPath ? 1 : isUnknown[parent[node]];
  });
  return isUnknown;
}

/**
 * Marks the contexts and functions whose calls are too few, and must not be shown. What such a
 * function called is unknown too, so its calls with callees are always marked.
 * @param {Profile} profile Its functions have been summed.
 */
export function markLackingCalls(profile) {
  if (!hasUnknownPaths) return;
  const { tree, contexts } = profile;
  const wasUnknown = unknownNodesOf(tree);
  const counted = new Set(tree.fn.filter((_, node) => wasUnknown[node] && tree.isPresent[node]));
  const choosesPaths = profile.has("ignore", "focus");
  /** @type {(table: FigureTable, row: number, lacksOwn: boolean) => void} */
  const mark = (table, row, lacksOwn) => {
    table.addTo("inclusive", row, FIELD.lacksCalls, 1);
    table.addTo("self", row, FIELD.lacksCalls, Number(lacksOwn));
  };
  const isUnknown = unknownNodesOf(contexts);
  contexts.fn.forEach((fn, context) => {
    // Samples hang the frames of a stack that was cut short below that row too.
    const hasCalls = isUnknown[context] && contexts.figures.get("self", context, CALLS) > 0;
    if (counted.has(fn)) mark(contexts.figures, context, choosesPaths || !hasCalls);
  });
  for (const fn of counted) mark(profile.functions, fn, choosesPaths);
}
