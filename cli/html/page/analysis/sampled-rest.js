// The part of a function's time that is not its lines' own work, as cli/analysis/SampledSource.cpp
// describes it.
/** @import { Profile } from "./profile.js" */
import { functions, isInside } from "../base/data.js";
import { CPU } from "./figures.js";
import { recording } from "./recording.js";

const LEAST_PERCENT = 2;
/** A stray sample or two may lie in the probes, which have no lines either. */
const LEAST_SAMPLES = 5;

/**
 * The function's self CPU time as it is without inside rows.
 * @param {Profile} profile
 * @param {number} index
 */
function ownCpuTime({ contexts: { parent, fn, figures } }, index) {
  const isOwn = new Uint8Array(fn.length);
  let sum = 0;
  fn.forEach((callee, context) => {
    isOwn[context] =
      isInside(functions[callee]) && parent[context] >= 0
        ? isOwn[parent[context]]
        : Number(callee === index);
    if (isOwn[context] && CPU >= 0) sum += figures.get("self", context, CPU);
  });
  return sum;
}

/**
 * Where the samples of a function fell.
 * @param {Profile} profile
 * @param {number} index
 */
function tallySamples({ samples, contexts, hidden }, index) {
  const tally = { count: 0, onLines: 0, noLine: 0, kernel: 0, library: 0 };
  /** @type {Map<number, number>} */
  const libraries = new Map();
  for (const { context, stack, count, share } of samples) {
    const [, innermost = -1] = stack?.levels.filter(([fn]) => !hidden.has(fn)).at(-1) ?? [];
    const line = recording.sampledLines[innermost];
    if (line?.host === index) tally.onLines += share;
    if (line?.host === index && line.line === 0) tally.noLine += share;
    if (contexts.fn[contexts.targets[context]] !== index) continue;
    tally.count += count;
    const first = stack?.inside[0] ?? -1;
    if (stack?.isKernel) tally.kernel += share;
    else if (functions[first]?.kind === "library") {
      tally.library += share;
      libraries.set(first, (libraries.get(first) ?? 0) + share);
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
  const own = Math.max(onLines, ownCpuTime(profile, index));
  // The samples that a hidden function left to its caller have no lines there.
  const lacksLines =
    !profile.hidden.size &&
    onLines === 0 &&
    count >= LEAST_SAMPLES &&
    library + kernel < own * 0.75;
  /** @type {[number, string][]} */
  const places = [
    [lacksLines ? own - library - kernel : 0, "is in code without line tables"],
    [library, `is in libraries${chief < 0 ? "" : ` (mostly ${functions[chief].label})`}`],
    [kernel, "is in the kernel"],
    [noLine, "belongs to no one line"],
  ];
  const parts = places
    .filter(([ns]) => own > 0 && 100 * ns >= LEAST_PERCENT * own)
    .map(([ns, where]) => `${Math.min(100, Math.round((100 * ns) / own))}% ${where}`);
  const advice = lacksLines ? ` ${recording.lineTablesAdvice}` : "";
  return parts.length ? `Of its own CPU time, ${parts.join(", ")}.${advice}` : "";
}
