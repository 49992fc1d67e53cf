// What stands above every view of a diff: the cause of the change, and the gates' verdicts.
/** @import { Gate, Step, WorkOffender } from "./comparison.js" */
import { metricNamed, openingMetric } from "../base/data.js";
import { element } from "../base/dom.js";
import { functionLink } from "../base/function-names.js";
import { formatCount } from "../base/units.js";
import { comparison } from "./comparison.js";

const MOST_NAMES = 10;

/**
 * A link to a function's view under the metric of that name.
 * @param {number} fn
 * @param {string} metric
 */
function linkUnder(fn, metric) {
  const isOther = metricNamed(metric) && metric !== openingMetric.name;
  return functionLink(fn, { metric: isOther ? metric : "" });
}

/**
 * The last steps of a path, as links.
 * @param {Step[]} steps
 * @param {string} metric
 */
function pathLinks(steps, metric) {
  const shown = steps.slice(-MOST_NAMES);
  return shown.flatMap(({ fn, isIndirect }, i) => {
    const hasGap = isIndirect || (i === 0 && shown.length < steps.length);
    return [i ? " › " : " ", hasGap ? "… › " : "", linkUnder(fn, metric)];
  });
}

function causeLine() {
  const { lead, metric, steps, branches } = comparison.cause;
  const line = element("p", { id: "cause" }, lead, ...pathLinks(steps, metric));
  branches.forEach((fn, i) =>
    line.append(i ? ", " : steps.length ? " › " : " ", linkUnder(fn, metric)),
  );
  return line;
}

/** @param {WorkOffender} offender */
function workLine({ kind, fn, name, figures, lines, steps }) {
  const subject = fn < 0 ? [`The ${kind}`] : ["Each call of ", linkUnder(fn, "work")];
  const line = element("p", { class: "offender" }, ...subject, name && ` ${name}`, `: ${figures}`);
  lines.forEach(({ place, isGuess, growth }, i) => {
    line.append(i ? ", " : "; ", `+${growth} ${isGuess ? "perhaps " : ""}on `);
    line.append(element("b", {}, place));
    if (i === 0) line.append(" in", ...pathLinks(steps, "work"));
  });
  return line;
}

/** @param {Gate} gate */
function workLines({ workOffenders, notes }) {
  const more = workOffenders.length - MOST_NAMES;
  const remarks = more > 0 ? [`And ${formatCount(more)} more.`, ...notes] : notes;
  return [
    ...workOffenders.slice(0, MOST_NAMES).map(workLine),
    ...(remarks.length ? [element("p", { class: "offender dim" }, remarks.join(" "))] : []),
  ];
}

/** @param {Gate} gate */
function gateLine({ heading, hasPassed, doubt, offenders }) {
  const verdict = element("b", { class: hasPassed ? "better" : "worse" }, heading);
  const line = element("p", { class: "gate" }, verdict);
  const shown = offenders.filter(({ fn }, i) => i < MOST_NAMES || fn < 0);
  shown.forEach(({ fn, metric, figures }, i) => {
    line.append(i ? ", " : " ", fn < 0 ? "the total" : linkUnder(fn, metric), ` (${figures})`);
  });
  const more = offenders.length - shown.length;
  if (more > 0) line.append(` and ${formatCount(more)} more`);
  if (doubt) line.append(offenders.length ? ". " : " ", doubt);
  return line;
}

export function verdictLines() {
  return [causeLine(), ...comparison.gates.flatMap((gate) => [gateLine(gate), ...workLines(gate)])];
}
