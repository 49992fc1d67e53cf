// The summary of the chosen profile.
/** @import { Heading } from "../base/shell.js" */
/** @import { RankedProfile } from "./amounts.js" */
import { noteOnCutStacks } from "../analysis/cut-stacks.js";
import { ALLOCS, CALLS, CPU, FIELD, WORK } from "../analysis/figures.js";
import { recording } from "../analysis/recording.js";
import { limits, phrases, say } from "../analysis/wording.js";
import { countOf, formatAmount, formatRoundCount, formatTime } from "../base/units.js";

/** What the metrics measure whose titles do not say so, by name. */
const MEANINGS = new Map([
  [
    "blocking",
    "Blocking is how long other threads waited for locks that a function then released.",
  ],
  ["work", "Work estimates instructions. It is counted, so it is the same on any machine."],
  ["live-bytes", "Live bytes were not yet freed, and count for the function that allocated them."],
  ["peak-bytes", "Bytes at peak were live when the heap of their process was largest."],
]);

/** @param {RankedProfile} ranked */
function summaryOf({ profile: { wall, processCount, threadCount, total, isPlain } }) {
  const [calls, looks] = [CALLS, FIELD.looks].map((field) => total.get("self", 0, field));
  /** @type {(amount: number, noun: string) => string} */
  const roundCountOf = (amount, noun) =>
    `${formatRoundCount(amount)} ${noun}${amount === 1 ? "" : "s"}`;
  return [
    say(
      processCount > 1 ? phrases.WallOfProcesses : phrases.Wall,
      formatTime(wall),
      countOf(processCount, "process"),
    ),
    CPU >= 0 && say(phrases.Cpu, formatTime(total.get("self", 0, CPU))),
    countOf(threadCount, "thread"),
    !isPlain && roundCountOf(calls, "call"),
    WORK >= 0 && say(phrases.Work, formatRoundCount(total.get("self", 0, WORK))),
    ALLOCS >= 0 && roundCountOf(total.get("self", 0, ALLOCS), "alloc"),
    isPlain && phrases.NotRebuilt,
    !isPlain &&
      recording.clocks &&
      say(looks ? phrases.ClockAndLooks : phrases.Clock, recording.clocks, countOf(looks, "look")),
    recording.isRaw && phrases.RawTimes,
  ].flatMap((fact) => fact || []);
}

/** @param {RankedProfile["profile"]} profile */
function notesOnSamples(profile) {
  const notes = [...recording.notes];
  if (profile.isShortRun() && profile.used.length) {
    const hasSamples = profile.processes.some(({ isSampled }) => isSampled);
    const cpu = formatTime(profile.total.get("self", 0, CPU));
    notes.push(say(hasSamples ? phrases.ShortSampledRun : phrases.ShortRun, cpu));
  }
  const cut = noteOnCutStacks(profile);
  if (cut) notes.push(cut);
  return notes;
}

/** @param {RankedProfile} ranked */
function exceedsWallTime({ profile: { wall, used, functions }, metric }) {
  const isLonger = (/** @type {number} */ fn) =>
    functions.get("inclusive", fn, metric.index) > limits.OverlapRatio * wall;
  return metric.isThreadTime && wall > 0 && used.some(isLonger);
}

/**
 * @param {RankedProfile} ranked
 * @param {boolean} isRanked Whether the metric orders the rows of the view.
 * @returns {Heading}
 */
export function headingOf(ranked, isRanked) {
  const { profile } = ranked;
  const notes = ranked.ranksByWork ? [] : notesOnSamples(profile);
  if (profile.isPlain) notes.push(say(ALLOCS >= 0 ? phrases.RebuildAddsHeap : phrases.RebuildAdds));
  if (isRanked && profile.severalThreadsWaited && ranked.metric.index === CPU)
    notes.unshift(say(phrases.RankedByCpu));
  if (exceedsWallTime(ranked)) notes.push(phrases.SumsOverThreads);
  if (ranked.shrunk) {
    const shrunk = formatAmount(ranked.shrunk, ranked.metric);
    notes.unshift(`Widths and shares refer to what grew, and leave out the ${shrunk} that shrank.`);
  }
  const meaning = MEANINGS.get(ranked.metric.name);
  if (meaning) notes.unshift(meaning);
  return {
    title: recording.program,
    facts: summaryOf(ranked),
    warnings: recording.warnings,
    isNarrowed: Object.values(profile.chosen.globs).some((globs) => globs.length > 0),
    notes,
  };
}
