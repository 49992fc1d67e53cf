// The part of a function's time that is not its lines' own work, or has no known line, as
// cli/analysis/SampledSource.cpp describes it.
/** @import { Metric } from "../base/data.js" */
/** @import { Profile } from "./profile.js" */
import { functions, isInside } from "../base/data.js";
import { CPU, FIELD, NO_CORE, WAIT, WALL, WORK, amountOf } from "./figures.js";
import { recording } from "./recording.js";
import { sumEntries } from "./slices.js";
import { limits, phrases, say } from "./wording.js";

/**
 * The function's self amount as it is without inside rows.
 * @param {Profile} profile
 * @param {number} index
 * @param {number} field It is -1 for a metric that the dumps lack.
 */
function ownAmount({ contexts: { parent, fn, figures } }, index, field) {
  const isOwn = new Uint8Array(fn.length);
  let sum = 0;
  fn.forEach((callee, context) => {
    isOwn[context] =
      isInside(functions[callee]) && parent[context] >= 0
        ? isOwn[parent[context]]
        : Number(callee === index);
    if (isOwn[context] && field >= 0) sum += figures.get("self", context, field);
  });
  return sum;
}

/**
 * Where the samples of a function fell.
 * @param {Profile} profile
 * @param {number} index
 */
function tallySamples(profile, index) {
  const { samples, sampled, contexts } = profile;
  const { parent, fn } = recording.contexts;
  const tally = { count: 0, onLines: 0, noLine: 0, kernel: 0, library: 0 };
  for (const { host, owner, line, table, row } of profile.sampledLines) {
    if (host !== index || functions[owner].folds) continue;
    tally.onLines += table.get("self", row, WALL);
    if (line === 0) tally.noLine += table.get("self", row, WALL);
  }
  /** @type {Map<number, number>} */
  const libraries = new Map();
  for (const row of samples) {
    if (contexts.fn[contexts.targets[profile.ownerOfSamples(row)]] !== index) continue;
    const [context, leaf] = [recording.samples.context[row], recording.samples.leaf[row]];
    const share = sampled.get("self", row, WALL);
    tally.count += sampled.get("self", row, FIELD.samples);
    let called = -1;
    for (let node = leaf; node !== context; node = parent[node])
      if (functions[fn[node]].kind === "library" && fn[node] !== recording.cutShort)
        called = fn[node];
    if (fn[leaf] === recording.kernel) tally.kernel += share;
    else if (called >= 0) {
      tally.library += share;
      libraries.set(called, (libraries.get(called) ?? 0) + share);
    }
  }
  return { ...tally, chief: [...libraries].find(([, ns]) => ns > tally.library / 2)?.[0] ?? -1 };
}

/**
 * @param {Profile} profile
 * @param {number} index
 * @returns {string} It is empty if that part is little.
 */
export function describeRest(profile, index) {
  const { count, onLines, noLine, kernel, library, chief } = tallySamples(profile, index);
  const { kind, isDynamic } = functions[index];
  if (onLines === 0 && (kind !== "function" || isDynamic)) return "";
  const own = Math.max(onLines, ownAmount(profile, index, CPU));
  // The samples that a hidden function left to its caller have no lines there.
  const lacksLines =
    !profile.hidden.size &&
    onLines === 0 &&
    count >= limits.LeastSamples &&
    library + kernel < limits.MostForeignShare * own;
  /** @type {[number, string][]} */
  const places = [
    [lacksLines ? own - library - kernel : 0, phrases.WithoutLineTables],
    [library, chief < 0 ? phrases.InLibraries : phrases.MostlyInLibrary],
    [kernel, phrases.InKernel],
    [noLine, phrases.OnNoLine],
  ];
  const parts = places
    .filter(([ns]) => own > 0 && 100 * ns >= limits.LeastRestPercent * own)
    .map(([ns, phrase]) =>
      say(phrase, Math.min(100, Math.round((100 * ns) / own)), functions[chief]?.label),
    );
  const advice = lacksLines ? ` ${say(phrases.LineTablesAdvice)}` : "";
  return parts.length ? say(phrases.OfOwnCpuTime, parts.join(", ")) + advice : "";
}

/**
 * The share of a function's calls that samples found without finding its frame. A task's stack ends
 * where the task was entered.
 * @param {Profile} profile
 * @param {number} index
 * @param {Metric} metric
 */
function shareOfUnplacedCalls(profile, index, metric) {
  const { context, callee, stack, isBlocked } = recording.callSamples;
  const entries = profile.slices.map(({ calls }) => calls);
  const { figures } = sumEntries(entries, context.length);
  let [unplaced, all] = [0, 0];
  context.forEach((caller, row) => {
    if (recording.contexts.fn[caller] !== index || caller === callee[row]) return;
    if (profile.drops(caller) || profile.drops(callee[row])) return;
    if (isBlocked[row] && metric.index === CPU) return;
    const ns = figures.get("self", row, FIELD.sampledNs);
    all += ns;
    if (stack[row] < 0) unplaced += ns;
  });
  return all && unplaced / all;
}

/**
 * @param {Profile} profile
 * @param {number} index
 * @param {Metric} metric One of those that sampled lines have.
 * @returns {string} It is empty if that part is little, or if the function has no sampled lines.
 */
export function describeUnknown(profile, index, metric) {
  const lines = profile.sampledLines.filter(({ host, owner }) => host === index && owner === index);
  const whole = amountOf(profile.functionAt(index), "inclusive", metric);
  // `describeRest` accounts for the instructions that belong to no one line.
  const unknown = lines.reduce(
    (rest, line) => rest - amountOf(line, line.line ? "inclusive" : "self", metric),
    whole,
  );
  const hasTime = lines.some(({ table, row }) => table.get("inclusive", row, FIELD.samples) > 0);
  if (!hasTime || !whole || 100 * unknown < limits.LeastUnknownPercent * whole) return "";
  const selfOf = (/** @type {number} */ field) =>
    field < 0 ? 0 : profile.functions.get("self", index, field);
  const blocked = [WALL, WAIT].includes(metric.index) ? selfOf(WAIT) - selfOf(NO_CORE) : 0;
  const outOfReach = shareOfUnplacedCalls(profile, index, metric) * (whole - selfOf(metric.index));
  let phrase = phrases.NoKnownLine;
  if (blocked > unknown / 2) phrase = phrases.NoKnownLineButWait;
  else if (outOfReach > unknown / 2) phrase = phrases.NoKnownLineButTasks;
  return say(phrase, Math.round((100 * unknown) / whole));
}

/**
 * @param {Profile} profile
 * @param {number} index
 * @returns {string} It is empty if little of the function's own work lacks a line.
 */
export function describeUnknownWork(profile, index) {
  if (isInside(functions[index])) return "";
  const whole = ownAmount(profile, index, WORK);
  const unknown = profile.sampledLines
    .filter(({ host, owner, line }) => host === index && line > 0 && !functions[owner].folds)
    .reduce((rest, { table, row }) => rest - table.get("self", row, WORK), whole);
  if (!whole || 100 * unknown < limits.LeastUnknownPercent * whole) return "";
  return say(phrases.NoKnownLineOfWork, Math.round((100 * unknown) / whole));
}
