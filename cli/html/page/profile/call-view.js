// One slow call beside a typical one.
/** @import { CallPath, Side } from "../analysis/contrast.js" */
/** @import { Profile } from "../analysis/profile.js" */
/** @import { KeptCall } from "../analysis/recording.js" */
/** @import { Timing } from "../analysis/timings.js" */
/** @import { Column } from "../base/table.js" */
import { Contrast, excessOfPath } from "../analysis/contrast.js";
import { BLOCKING } from "../analysis/figures.js";
import { recording } from "../analysis/recording.js";
import { limits, phrases, say } from "../analysis/wording.js";
import { link } from "../base/address.js";
import { amountColumn, indentOf } from "../base/columns.js";
import { functions } from "../base/data.js";
import { card, element, figureList, note } from "../base/dom.js";
import { nestRows } from "../base/forest.js";
import { functionLink } from "../base/function-names.js";
import { wholeGraphSettings } from "../base/shell.js";
import { Table } from "../base/table.js";
import { formatTime } from "../base/units.js";
import { callGraphsOf } from "./call-flames.js";
import {
  describeSuspensions,
  formatExcess,
  formatPathTime,
  headlineOf,
  nameOfPath,
  occasionOf,
} from "./call-words.js";
import { keysOfCalls, timingSettings, titleOfTimed } from "./timing-names.js";

/**
 * Links to the spread, and to the calls before and after this one.
 * @param {Contrast} contrast
 */
function stepsFrom({ timing, call }) {
  const keys = [...keysOfCalls(timing).values()];
  const at = timing.slowest.indexOf(call);
  /** @type {(key: string | undefined, text: string) => HTMLElement} */
  const step = (key, text) =>
    key === undefined
      ? element("span", { class: "dim" }, text)
      : link(timingSettings(timing, key), { class: "lead" }, text);
  const position = element("span", { class: "dim" }, `${at + 1} of ${keys.length}`);
  const steps = [step(keys[at - 1], "Longer"), position, step(keys[at + 1], "Shorter")];
  return element("div", { class: "steps" }, ...steps, step("", "All its calls"));
}

/** @param {Contrast} contrast */
function linesOnLocks({ call, lockWait }) {
  if (lockWait <= limits.NotableShare * call.duration) return [];
  const line = element("p", {}, say(phrases.WaitedForLocks, formatTime(lockWait)), " ");
  if (BLOCKING >= 0 && recording.whole[BLOCKING] > 0) {
    // The holders ran on other threads and paths, which these choices would leave out.
    const all = { thread: "", phase: "", ignore: "", focus: "", hide: "" };
    const settings = { ...wholeGraphSettings(), ...all, metric: "blocking" };
    line.append(link(settings, { class: "lead" }, "Who held locks in this run?"));
  }
  return [line];
}

/** @param {Contrast} contrast */
function pathsCard({ timing, call, typical, paths }) {
  /** @type {(title: string, side: Side, field?: "wait") => Column<CallPath>} */
  const sideColumn = (title, side, field) =>
    amountColumn(
      title,
      (path) => path[side][field ?? "inclusive"],
      (path) => formatPathTime(path[side], field),
    );
  /** @type {Column<CallPath>} */
  const difference = {
    title: "Difference",
    key: excessOfPath,
    cell(path) {
      const look = excessOfPath(path) > limits.NotableShare * call.duration ? "worse" : "dim";
      return [element("span", { class: look }, excessOfPath(path) ? formatExcess(path) : "–")];
    },
  };
  /** @type {Column<CallPath>} */
  const names = {
    title: "Path",
    isText: true,
    key: (path) => nameOfPath(timing, path).toLowerCase(),
    cell(path) {
      const name =
        path.fn < 0 || functions[path.fn].isAwait
          ? element("span", { class: "name" }, nameOfPath(timing, path))
          : functionLink(path.fn);
      return [element("div", { class: "function", style: indentOf(path.depth) }, name)];
    },
  };
  const own = sideColumn("This call", "slow");
  const times = typical ? [difference, own, sideColumn("Typical", "typical")] : [own];
  const table = new Table(
    "paths",
    [...times, sideColumn("Wait", "slow", "wait"), names],
    paths,
    nestRows,
  );
  const made = card("Paths", table.element);
  if (paths.some(({ fn }) => fn === recording.unseen)) made.append(note(phrases.UnseenMeaning));
  if (paths.some((path) => path.slow.isRough || path.typical.isRough))
    made.append(note(phrases.RoughCall));
  return made;
}

/**
 * @param {Profile} profile
 * @param {Timing} timing
 * @param {KeptCall} call
 */
export function callView(profile, timing, call) {
  const contrast = new Contrast(profile, timing, call);
  const title = element("h2", { class: "name" }, titleOfTimed(timing));
  const summary = element(
    "section",
    { "aria-label": "Slow call" },
    element("div", { class: "heading" }, title, stepsFrom(contrast)),
    element("p", { class: "headline" }, headlineOf(contrast)),
    contrast.suspended ? element("p", {}, describeSuspensions(contrast)) : "",
    ...linesOnLocks(contrast),
    figureList(occasionOf(contrast), { class: "figures small" }),
  );
  return [summary, callGraphsOf(contrast), pathsCard(contrast)];
}
