// The views of what the program marked itself: phases with their subjects, and counters.
/** @import { Phase, Subject } from "../analysis/phase-totals.js" */
/** @import { Column } from "../base/table.js" */
/** @import { RankedProfile } from "./amounts.js" */
import {
  countersOf,
  percentile,
  phasesOf,
  subjectsOf,
  unattributedOf,
} from "../analysis/phase-totals.js";
import { countColumn, shareColumn, textColumn, timeColumn } from "../base/columns.js";
import { card, element, note } from "../base/dom.js";
import { Forest } from "../base/forest.js";
import { Table } from "../base/table.js";
import { formatShare, formatTime } from "../base/units.js";
import { emptyCard } from "./empty-card.js";

const MAX_INDENT = 24;

/**
 * Puts each phase below its parent, and keeps the order of siblings.
 * @param {Phase[]} sorted
 */
function nestPhases(sorted) {
  const positions = new Map(sorted.map((phase, position) => [phase, position]));
  /** @type {Phase[]} */
  const nested = [];
  const parents = sorted.map(({ parent }) => (parent && positions.get(parent)) ?? -1);
  new Forest(parents).walk((position) => nested.push(sorted[position]));
  return nested;
}

/**
 * @param {Phase[]} phases
 * @param {number} whole
 */
function phaseTable(phases, whole) {
  /** @type {Column<Phase>[]} */
  const columns = [
    timeColumn("Inclusive", (phase) => phase.inclusive),
    shareColumn((phase) => phase.inclusive, whole),
    timeColumn("Self", (phase) => phase.self),
    countColumn("Calls", (phase) => phase.calls),
    timeColumn("Shortest", (phase) => phase.min),
    timeColumn("Median", (phase) => percentile(phase, 50)),
    timeColumn("p99", (phase) => percentile(phase, 99)),
    timeColumn("Longest", (phase) => phase.max),
    {
      ...textColumn("Phase", (phase) => phase.name),
      cell({ depth, name }) {
        const style = `margin-left: ${2 * Math.min(depth, MAX_INDENT)}ch`;
        return [element("span", { class: "name", style, title: name }, name || "(no name)")];
      },
    },
  ];
  return new Table("phases", columns, phases, nestPhases);
}

/**
 * @param {Subject[]} subjects
 * @param {number} whole
 */
function subjectTable(subjects, whole) {
  /** @type {Column<Subject>[]} */
  const columns = [
    timeColumn("Inclusive", (subject) => subject.inclusive),
    shareColumn((subject) => subject.inclusive, whole),
    countColumn("Calls", (subject) => subject.calls),
    timeColumn("Per call", ({ inclusive, calls }) => (calls ? inclusive / Number(calls) : 0)),
    textColumn("Subject", (subject) => subject.name),
  ];
  return new Table("subjects", columns, subjects);
}

/** @param {RankedProfile} ranked */
export function phasesView({ profile: { parts } }) {
  const phases = phasesOf(parts);
  if (phases.length === 0) return [emptyCard("Phases", "dwell_phase_begin")];
  const unattributed = unattributedOf(parts, phases);
  const whole = phases.reduce(
    (sum, each) => sum + (each.parent ? 0 : each.inclusive),
    unattributed,
  );
  const rest = `Unattributed: ${formatTime(unattributed)} (${formatShare(unattributed, whole)}).`;
  const cards = [card("Phases", phaseTable(phases, whole).element, note(rest))];
  const subjects = subjectsOf(parts);
  if (subjects.length) cards.push(card("Subjects", subjectTable(subjects, whole).element));
  return cards;
}

/** @param {RankedProfile} ranked */
export function countersView({ profile: { parts } }) {
  const counters = countersOf(parts);
  if (counters.length === 0) return [emptyCard("Counters", "dwell_count")];
  /** @type {Column<(typeof counters)[number]>[]} */
  const columns = [
    countColumn("Value", (counter) => counter.value),
    { ...textColumn("Counter", (counter) => counter.name), isFirstOrder: true },
  ];
  return [card("Counters", new Table("counters", columns, counters).element)];
}
