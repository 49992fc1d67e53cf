// Divides the inclusive time of profiled functions among the calls to them, in the chosen paths.
// cli/analysis/CallShares.h gives the rule.
/** @import { FigureTable } from "./figures.js" */
/** @import { Profile } from "./profile.js" */
import { functions } from "../base/data.js";
import { Forest, subtreeSums } from "../base/forest.js";
import { CPU, FIELD, NO_CORE, WAIT, WALL } from "./figures.js";
import { RECURSIVE, recording } from "./recording.js";
import { sumEntries } from "./slices.js";
import { limits } from "./wording.js";

/**
 * The time that some calls took, and what their samples stood for. A pair has the part in which
 * they ran, and then that in which they were blocked.
 * @typedef {{times: number[], noCore: number, weights: number[]}} Calls
 */

/**
 * @param {number} caller It is -1 for all callers.
 * @param {number} callee
 */
const edgeKey = (caller, callee) => caller * functions.length + callee;

/**
 * Adds the time of the contexts in which their callees are first on the stack. An external is
 * first for each function that calls it.
 * @param {Profile} profile
 * @param {Map<number, Calls>} edges
 */
function addTimes(profile, edges) {
  const { parent, fn, figures } = profile.tree;
  /** @type {(node: number, field: number) => number} */
  const selfOf = (node, field) =>
    field < 0 || profile.drops(node) ? 0 : figures.get("self", node, field);
  /** @param {(node: number) => number} ownOf */
  const inclusive = (ownOf) =>
    subtreeSums(
      parent,
      fn.map((_, node) => Math.max(0, ownOf(node))),
    );
  const running = inclusive((node) => selfOf(node, CPU));
  const blocked = inclusive((node) => selfOf(node, WAIT) - selfOf(node, NO_CORE));
  const noCore = inclusive((node) => selfOf(node, NO_CORE));

  /** @type {Map<number, number>} The outermost node of each key on the path. */
  const open = new Map();
  const keyOf = (/** @type {number} */ node) =>
    edgeKey(functions[fn[node]].kind === "external" ? (fn[parent[node]] ?? -1) : -1, fn[node]);
  new Forest(parent).walk(
    (node) => open.has(keyOf(node)) || open.set(keyOf(node), node),
    (node) => {
      if (open.get(keyOf(node)) !== node) return;
      open.delete(keyOf(node));
      for (const caller of profile.drops(parent[node]) ? [-1] : [-1, fn[parent[node]]]) {
        const calls = edges.get(edgeKey(caller, fn[node]));
        if (!calls) continue;
        calls.times[0] += running[node];
        calls.times[1] += blocked[node];
        calls.noCore += noCore[node];
      }
    },
  );
}

/**
 * @param {Calls} calls
 * @param {number} isBlocked
 * @param {number} sampledNs
 * @returns {[cpu: number, wait: number, noCore: number]} What one call sample stands for.
 */
function shareOf({ times, noCore, weights }, isBlocked, sampledNs) {
  const [whole, weight] = [times[isBlocked], weights[isBlocked]];
  const divided = Math.min(whole, weight * limits.LargestSampleScale);
  const ns = weight && Math.floor((divided * Math.min(sampledNs, weight)) / weight);
  // The samples of blocks include the time without a core that came on waking from them.
  const waking = Math.min(noCore, weights[0] ? Math.max(0, weights[1] - times[1]) : Infinity);
  const ready = whole && Math.floor(((isBlocked ? waking : noCore - waking) * ns) / whole);
  return isBlocked ? [0, ns + ready, ready] : [ns, ready, ready];
}

/**
 * @param {Profile} profile
 * @returns {FigureTable} It has a row for each of the recording's call samples.
 */
export function sharesOfCalls(profile) {
  const { context, callee, role, isBlocked } = recording.callSamples;
  const { fn } = recording.contexts;
  const entries = profile.slices.map(({ calls }) => calls);
  const { figures } = sumEntries(entries, context.length);
  const sampledNsOf = (/** @type {number} */ row) => figures.get("self", row, FIELD.sampledNs);
  const rows = [...context.keys()].filter((row) => sampledNsOf(row) && !profile.drops(callee[row]));
  if (rows.length === 0) return figures;

  /** @type {Map<number, Calls>} */
  const edges = new Map();
  /** @type {(caller: number, row: number) => Calls} */
  const callsOf = (caller, row) => {
    const key = edgeKey(caller, fn[callee[row]]);
    const calls = edges.get(key) ?? { times: [0, 0], noCore: 0, weights: [0, 0] };
    edges.set(key, calls);
    return calls;
  };
  for (const row of rows.filter((each) => role[each] !== RECURSIVE))
    for (const caller of profile.drops(context[row]) ? [-1] : [-1, fn[context[row]]])
      callsOf(caller, row).weights[isBlocked[row]] += sampledNsOf(row);
  addTimes(profile, edges);

  for (const row of rows.filter((each) => !profile.drops(context[each]))) {
    const calls = callsOf(role[row] === RECURSIVE ? -1 : fn[context[row]], row);
    const [cpu, wait, noCore] = shareOf(calls, isBlocked[row], sampledNsOf(row));
    const amounts = [cpu + wait, cpu + wait, cpu, wait, noCore];
    [WALL, FIELD.dividedNs, CPU, WAIT, NO_CORE].forEach((field, i) => {
      if (field >= 0) figures.addOwn(row, field, amounts[i]);
    });
  }
  return figures;
}
