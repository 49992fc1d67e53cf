// The note on stacks that were cut short, as cli/analysis/CutStacks.cpp gives it.
/** @import { FunctionInfo } from "../base/data.js" */
/** @import { Profile } from "./profile.js" */
import { functions } from "../base/data.js";
import { FIELD } from "./figures.js";
import { recording } from "./recording.js";
import { limits, phrases, say } from "./wording.js";

/**
 * The last function that was found on a stack, unless that was cut above its context.
 * @param {number} row
 */
function lastFoundAt(row) {
  const { parent, fn } = recording.contexts;
  for (let node = recording.samples.leaf[row]; parent[node] >= 0; node = parent[node])
    if (fn[parent[node]] === recording.cutShort) return functions[fn[node]];
  return undefined;
}

/**
 * @param {Profile} profile
 * @returns {string} It is empty if few of the chosen samples have such stacks.
 */
export function noteOnCutStacks({ samples, sampled }) {
  const timeAt = (/** @type {number} */ row) => sampled.get("self", row, FIELD.sampledNs);
  const cut = samples.filter((row) => recording.samples.isCutShort[row]);
  const [cutNs, allNs] = [cut, samples].map((rows) =>
    rows.reduce((sum, row) => sum + timeAt(row), 0),
  );
  if (100 * cutNs <= limits.LeastCutPercent * allNs) return "";
  /** @param {(fn: FunctionInfo) => string | undefined} nameOf */
  const chiefBy = (nameOf) => {
    /** @type {Map<string | undefined, number>} */
    const times = new Map();
    for (const row of cut) {
      const last = lastFoundAt(row);
      const name = last && nameOf(last);
      times.set(name, (times.get(name) ?? 0) + timeAt(row));
    }
    return [...times].find(([, ns]) => ns > cutNs / 2)?.[0];
  };
  const place = chiefBy(({ label }) => label) || chiefBy(({ module }) => module?.split("/").at(-1));
  const percent = Math.round((100 * cutNs) / allNs);
  return place ? say(phrases.CutStacksIn, percent, place) : say(phrases.CutStacks, percent);
}
