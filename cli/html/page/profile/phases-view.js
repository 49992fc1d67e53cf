// The views of what the program marked itself: phases with their subjects, and counters.
/** @import { Phase, Subject } from "../analysis/phase-totals.js" */
/** @import { Changes } from "../base/address.js" */
/** @import { Column } from "../base/table.js" */
/** @import { RankedProfile } from "./amounts.js" */
import { ALLOCS, WALL, WORK, amountOf } from "../analysis/figures.js";
import {
  countersOf,
  countsOfPhases,
  phasesOf,
  subjectsOf,
  unattributedOf,
} from "../analysis/phase-totals.js";
import { limits, phrases, say } from "../analysis/wording.js";
import { link } from "../base/address.js";
import { countColumn, indentOf, shareColumn, textColumn, timeColumn } from "../base/columns.js";
import { card, note } from "../base/dom.js";
import { nestRows } from "../base/forest.js";
import { globFor } from "../base/glob.js";
import { tabSettings } from "../base/shell.js";
import { Table } from "../base/table.js";
import { formatShare, formatTime, titleOf } from "../base/units.js";
import { emptyCard } from "./empty-card.js";
import { otherMetricColumns, rankedColumn, spreadColumns } from "./figure-columns.js";
import { timingSettings } from "./timing-names.js";

/**
 * @param {(phase: Phase) => Changes} targetOf Where its name leads.
 * @returns {Column<Phase>}
 */
function phaseColumn(targetOf) {
  return {
    ...textColumn("Phase", (phase) => phase.name),
    cell(phase) {
      const { depth, name } = phase;
      const attributes = { class: "name", style: indentOf(depth), title: name };
      return [link(targetOf(phase), attributes, name || phrases.NoName)];
    },
  };
}

/**
 * @param {RankedProfile["profile"]} profile
 * @param {Phase[]} phases
 * @param {number} whole
 */
function phaseTable(profile, phases, whole) {
  const counts = countsOfPhases(profile);
  const workOf = (/** @type {Phase} */ { index }) => counts.get("inclusive", index, WORK);
  /** @type {Column<Phase>[]} */
  const columns = [
    timeColumn("Inclusive", (phase) => phase.inclusive),
    shareColumn((phase) => phase.inclusive, whole),
    timeColumn("Self", (phase) => phase.self),
    ...(WORK < 0 ? [] : [countColumn("Work", workOf)]),
    ...spreadColumns((/** @type {Phase} */ phase) => phase.spread),
    phaseColumn(({ index }) => timingSettings({ fn: -1, phase: index })),
  ];
  return new Table("phases", columns, phases, nestRows);
}

/**
 * Each name leads to the flame graph of what was counted inside.
 * @param {RankedProfile} ranked
 * @param {Phase[]} phases
 */
function countsOfPhasesCard(ranked, phases) {
  const table = countsOfPhases(ranked.profile);
  // Phases belong to no function, so their total includes the paths that were left out.
  const { focus, ignore } = ranked.profile.selection.leftOut;
  const whole =
    ranked.whole + Math.max(0, focus[ranked.metric.index] + ignore[ranked.metric.index]);
  const figuresOf = (/** @type {Phase} */ { index }) => ({ table, row: index });
  /** @type {Column<Phase>[]} */
  const columns = [
    { ...rankedColumn(ranked, "inclusive", figuresOf), title: titleOf(ranked.metric) },
    shareColumn((phase) => amountOf(figuresOf(phase), "inclusive", ranked.metric), whole),
    ...otherMetricColumns(ranked, figuresOf, "inclusive"),
    countColumn("Calls", (phase) => phase.spread.calls),
    phaseColumn(({ name }) => ({ ...tabSettings(""), phase: globFor(name) })),
  ];
  return card(
    "Phases",
    new Table("phases", columns, phases, nestRows).element,
    ranked.metric.isOfHeap ? note(phrases.HeapOfPhases) : "",
  );
}

/**
 * @param {Subject[]} subjects
 * @param {number | null} whole It is null if they are no part of the chosen phases' time.
 * @param {string} title That of their wall time.
 */
function subjectTable(subjects, whole, title) {
  /** @type {Column<Subject>[]} */
  const columns = [
    timeColumn(title, (subject) => subject.inclusive),
    ...(whole === null
      ? []
      : [shareColumn((/** @type {Subject} */ each) => each.inclusive, whole)]),
    countColumn("Calls", (subject) => subject.calls),
    timeColumn("Per call", ({ inclusive, calls }) => (calls ? inclusive / Number(calls) : 0)),
    textColumn("Subject", (subject) => subject.name),
  ];
  return new Table("subjects", columns, subjects);
}

/**
 * Says which choices do not bear on a card.
 * @param {RankedProfile["profile"]} profile
 * @param {boolean} isOfPhases
 */
function notesOnChoices(profile, isOfPhases) {
  const said = [
    ...(profile.has("phase") && !isOfPhases ? [phrases.SubjectsStayWhole] : []),
    ...(profile.has("focus", "ignore", "hide") ? [phrases.PhasesStayWhole] : []),
  ];
  return said.map((phrase) => note(say(phrase)));
}

/** @param {RankedProfile} ranked */
export function phasesView(ranked) {
  const { profile, metric } = ranked;
  const { parts } = profile;
  const phases = phasesOf(parts);
  if (phases.length === 0) return [emptyCard(profile, "Phases", "dwell_phase_begin")];
  const unattributed = unattributedOf(parts, phases);
  const whole = phases.reduce(
    (sum, each) => sum + (each.parent ? 0 : each.inclusive),
    unattributed,
  );
  const rest = `Unattributed: ${formatTime(unattributed)} (${formatShare(unattributed, whole)}).`;
  const cards = [
    ranked.metric.isCountedInRows
      ? countsOfPhasesCard(ranked, phases)
      : card("Phases", phaseTable(profile, phases, whole).element, note(rest)),
  ];
  const mostNs = limits.OverlapRatio * profile.wall;
  if (!metric.isCountedInRows && mostNs > 0 && whole - unattributed > mostNs)
    cards[0].append(note(phrases.PhasesOverlap));
  cards[0].append(...notesOnChoices(profile, true));
  const subjects = subjectsOf(parts);
  if (subjects.length) {
    const hasPhase = profile.has("phase");
    const title = metric.isCountedInRows ? "Wall time" : "Inclusive";
    const table = subjectTable(subjects, hasPhase ? null : whole, title);
    cards.push(
      card("Subjects", table.element, hasPhase ? note(say(phrases.SubjectsStayWhole)) : ""),
    );
  }
  const ofTime = ALLOCS < 0 ? phrases.PhasesHaveWallTime : phrases.PhasesHaveWallTimeAndHeap;
  if (metric.index !== WALL && !metric.isCountedInRows)
    cards.unshift(note(WORK < 0 ? ofTime : phrases.PhasesHaveWallTimeAndWork));
  return cards;
}

/** @param {RankedProfile} ranked */
export function countersView({ profile }) {
  const counters = countersOf(profile.parts);
  if (counters.length === 0) return [emptyCard(profile, "Counters", "dwell_count")];
  /** @type {Column<(typeof counters)[number]>[]} */
  const columns = [
    countColumn("Value", (counter) => counter.value),
    { ...textColumn("Counter", (counter) => counter.name), isFirstOrder: true },
  ];
  return [
    card(
      "Counters",
      new Table("counters", columns, counters).element,
      ...notesOnChoices(profile, false),
    ),
  ];
}
