// A slow call as text.
/** @import { CallPath, Contrast, PathTime } from "../analysis/contrast.js" */
/** @import { Timing } from "../analysis/timings.js" */
import { excessOfPath } from "../analysis/contrast.js";
import { recording } from "../analysis/recording.js";
import { timesMedian } from "../analysis/timings.js";
import { limits, phrases, say } from "../analysis/wording.js";
import { functions, originOf } from "../base/data.js";
import { formatCount, formatTime, withDecimals } from "../base/units.js";
import { titleOfPath, titleOfTimed } from "./timing-names.js";

const clockTime = new Intl.DateTimeFormat("en-GB", {
  ...{ hour: "2-digit", minute: "2-digit", second: "2-digit" },
  ...{ fractionalSecondDigits: 3, hourCycle: "h23" },
});

/**
 * @param {PathTime} time
 * @param {"inclusive" | "self" | "wait"} field
 */
export function formatPathTime(time, field = "inclusive") {
  return (time.isRough ? "~" : "") + formatTime(time[field]);
}

/** @param {CallPath} path */
export function formatExcess(path) {
  const ns = excessOfPath(path);
  return ["-", "", "+"][Math.sign(ns) + 1] + formatTime(Math.abs(ns));
}

/**
 * @param {Timing} timing
 * @param {CallPath} path
 */
export function nameOfPath({ phase }, { fn }) {
  return fn >= 0 ? functions[fn].label : recording.phases[phase].name;
}

/**
 * Such as `1.9` or `1,755`.
 * @param {number} ratio
 */
export function formatRatio(ratio) {
  return ratio < 10 ? withDecimals(ratio, 1) : formatCount(Math.round(ratio));
}

/**
 * Such as `+148 ms in serve › rehash`.
 * @param {Contrast} contrast
 */
export function causeOf({ timing, call, typical, culprit, seen, ...found }) {
  if (typical && call.duration < limits.LeastRatio * typical.duration) return phrases.LikeTypical;
  if (found.leftOutExcess) return say(phrases.ExcessLeftOut, `+${formatTime(found.leftOutExcess)}`);
  if (seen === 0) return phrases.NothingSeen;
  const marks = (culprit.slow.isRough ? "~" : "") + (typical ? "+" : "");
  const excess = marks + formatTime(Math.max(0, excessOfPath(culprit)));
  if (culprit.fn >= 0 && culprit.fn === recording.unseen) return say(phrases.ExcessUnseen, excess);
  const names = [];
  for (let path = /** @type {CallPath | null} */ (culprit); path; path = path.parent)
    names.push(nameOfPath(timing, path));
  const inOnePath = culprit.parent ? phrases.ExcessInPath : phrases.ExcessInItself;
  const phrase = found.isInCulpritItself ? inOnePath : phrases.ExcessOverPaths;
  return say(phrase, excess, titleOfPath(names.reverse()));
}

/** @param {Contrast} contrast */
export function headlineOf(contrast) {
  const { timing, call } = contrast;
  const duration = formatTime(call.duration);
  const facts = [call.isOpen ? say(phrases.StillOpen, duration) : duration];
  const ratio = timesMedian(timing, call.duration);
  if (ratio >= limits.LeastRatio) facts.push(say(phrases.TimesMedian, formatRatio(ratio)));
  return `${facts.join(", ")}: ${causeOf(contrast)}`;
}

/**
 * How long the call ran, and at which awaits it was suspended for longest.
 * @param {Contrast} contrast
 * @returns {string} It is empty if the call was never suspended.
 */
export function describeSuspensions({ seen, suspended, suspensions }) {
  if (!suspended) return "";
  const places = [...suspensions]
    .sort(([fnA, nsA], [fnB, nsB]) => nsB - nsA || fnA - fnB)
    .filter(([, ns], i) => i === 0 || ns > limits.NotableShare * suspended)
    .map(([fn, ns]) => say(phrases.AtAwait, formatTime(ns), originOf(functions[fn])));
  const times = [seen - suspended, suspended].map((ns) => formatTime(ns));
  return say(phrases.RanAndSuspended, ...times, places.join(", "));
}

/**
 * When and where the call ran. The time of day is in the reader's zone.
 * @param {Contrast} contrast
 * @returns {[string, string][]} Labels and values.
 */
export function occasionOf({ timing, call, root, seen, suspended, leftOut }) {
  const { start, intoRun, thread, tid, pid, within, subject } = call;
  const began = clockTime.format(Number(BigInt(start) / 1_000_000n));
  const hasSeveral = recording.processes.length > 1 || recording.processes[0].count > 1;
  const phase = timing.fn >= 0 ? (recording.paths[within]?.phase ?? -1) : -1;
  /** @type {[string, string][]} */
  const all = [
    ["Began", intoRun === undefined ? began : `${began} (${formatTime(intoRun)} in)`],
    ["Thread", `${thread} (${tid}${hasSeveral && pid ? ` of pid ${pid}` : ""})`],
    ["Phase", phase < 0 ? "" : titleOfTimed({ fn: -1, phase })],
    ["Subject", subject],
    ["CPU", seen ? formatTime(seen - suspended - root.slow.wait) : ""],
    ["Wait", seen ? formatTime(root.slow.wait) : ""],
    ["Left out by the choices", leftOut ? formatTime(leftOut) : ""],
  ];
  return all.filter(([, value]) => value);
}
