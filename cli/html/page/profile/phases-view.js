// The views of what the program marked itself: phases with their subjects, and counters.
/** @import { Phase, Subject } from "../analysis/phase-totals.js" */
/** @import { Column } from "../base/table.js" */
/** @import { RankedProfile } from "./amounts.js" */
import { countersOf, phasesOf, subjectsOf, unattributedOf } from "../analysis/phase-totals.js";
import { link } from "../base/address.js";
import { countColumn, indentOf, shareColumn, textColumn, timeColumn } from "../base/columns.js";
import { card, note } from "../base/dom.js";
import { nestRows } from "../base/forest.js";
import { Table } from "../base/table.js";
import { formatShare, formatTime } from "../base/units.js";
import { emptyCard } from "./empty-card.js";
import { spreadColumns } from "./figure-columns.js";
import { timingSettings } from "./timing-names.js";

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
    ...spreadColumns((/** @type {Phase} */ phase) => phase.spread),
    {
      ...textColumn("Phase", (phase) => phase.name),
      cell({ index, depth, name }) {
        const style = indentOf(depth);
        const settings = timingSettings({ fn: -1, phase: index });
        return [link(settings, { class: "name", style, title: name }, name || "(no name)")];
      },
    },
  ];
  return new Table("phases", columns, phases, nestRows);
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
