// The summary of the chosen profile, as cli/analysis/Facts.cpp gives it.
/** @import { Heading } from "../base/shell.js" */
/** @import { RankedProfile } from "./amounts.js" */
import { BLOCKING, CALLS, CPU, FIELD } from "../analysis/figures.js";
import { recording } from "../analysis/recording.js";
import { countOf, formatRoundCount, formatTime } from "../base/units.js";

/** @param {RankedProfile} ranked */
function factsOf({ profile: { processes, parts, total } }) {
  const wall = processes.reduce((sum, each) => sum + each.wall, 0);
  const count = processes.reduce((sum, each) => sum + each.count, 0);
  const threads = parts
    .flatMap((part) => part.threads)
    .reduce((sum, each) => sum + BigInt(each.count), 0n);
  const [calls, ticks] = [CALLS, FIELD.ticks].map((field) => total.get("self", 0, field));
  return [
    `${formatTime(wall)} wall${count > 1 ? ` over ${countOf(count, "process")}` : ""}`,
    CPU >= 0 && `${formatTime(total.get("self", 0, CPU))} CPU`,
    countOf(threads, "thread"),
    `${formatRoundCount(calls)} ${calls === 1 ? "call" : "calls"}`,
    recording.clocks && `clock: ${recording.clocks}${ticks ? `, ${countOf(ticks, "tick")}` : ""}`,
    recording.isRaw && "raw times",
  ].flatMap((fact) => fact || []);
}

/**
 * @param {RankedProfile} ranked
 * @returns {Heading}
 */
export function headingOf(ranked) {
  const notes = [...recording.notes];
  if (recording.severalThreadsWaited && ranked.metric.index === CPU) {
    notes.unshift("Several threads mostly waited. Ranked by CPU time; Wall adds waits.");
  }
  if (ranked.metric.index === BLOCKING) {
    notes.unshift(
      "Blocking is how long other threads waited for locks that a function then released.",
    );
  }
  return { title: recording.program, facts: factsOf(ranked), warnings: recording.warnings, notes };
}
