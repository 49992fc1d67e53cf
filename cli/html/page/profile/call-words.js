// A slow call as text, in the words of cli/view/SlowCallView.cpp.
/** @import { CallPath, Contrast, PathTime } from "../analysis/contrast.js" */
/** @import { Timing } from "../analysis/timings.js" */
import { excessOfPath } from "../analysis/contrast.js";
import { recording } from "../analysis/recording.js";
import { functions } from "../base/data.js";
import { formatCount, formatTime, withDecimals } from "../base/units.js";
import { titleOfPath, titleOfTimed } from "./timing-names.js";

/** A call is set against a typical one only if it took this much longer. */
const LEAST_RATIO = 1.2;

export const UNSEEN_NOTE =
  "(not seen) is time outside profiled functions, or between two looks at the thread.";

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
 * Such as `, 300 times the median`. It is empty unless the duration is well above that.
 * @param {Timing} timing
 * @param {number} ns
 */
function comparedWithMedian({ spread }, ns) {
  const median = spread.percentile(50);
  const ratio = spread.calls < 2 || median === 0 ? 0 : ns / median;
  if (ratio < LEAST_RATIO) return "";
  return `, ${ratio < 10 ? withDecimals(ratio, 1) : formatCount(Math.round(ratio))} times the median`;
}

/** @param {Contrast} contrast */
function placeOfExcess({ timing, culprit, isInCulpritItself }) {
  if (culprit.fn >= 0 && culprit.fn === recording.unseen)
    return "in which no profiled function was seen";
  const names = [];
  for (let path = /** @type {CallPath | null} */ (culprit); path; path = path.parent) {
    names.push(nameOfPath(timing, path));
  }
  const place = `in ${titleOfPath(names.reverse())}`;
  if (!isInCulpritItself) return `${place}, over several paths`;
  return culprit.parent ? place : `${place} itself`;
}

/**
 * Such as `+148 ms in serve › rehash`.
 * @param {Contrast} contrast
 */
export function causeOf(contrast) {
  const { call, typical, culprit, seen } = contrast;
  if (typical && call.duration < LEAST_RATIO * typical.duration) return "much like a typical call";
  if (seen === 0) return "no profiled function was seen in it";
  const marks = (culprit.slow.isRough ? "~" : "") + (typical ? "+" : "");
  return `${marks}${formatTime(Math.max(0, excessOfPath(culprit)))} ${placeOfExcess(contrast)}`;
}

/** @param {Contrast} contrast */
export function headlineOf(contrast) {
  const { timing, call } = contrast;
  const duration = (call.isOpen ? "Still open after " : "") + formatTime(call.duration);
  return `${duration}${comparedWithMedian(timing, call.duration)}: ${causeOf(contrast)}`;
}

/**
 * When and where the call ran. The time of day is in the reader's zone.
 * @param {Contrast} contrast
 * @returns {[string, string][]} Labels and values.
 */
export function occasionOf({ timing, call, root, seen, leftOut }) {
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
    ["CPU", seen ? formatTime(seen - root.slow.wait) : ""],
    ["Wait", seen ? formatTime(root.slow.wait) : ""],
    ["Left out by the choices", leftOut ? formatTime(leftOut) : ""],
  ];
  return all.filter(([, value]) => value);
}
