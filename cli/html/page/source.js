/** @import { LineRow } from "./data.js" */
import { profile } from "./data.js";
import { appendAll, card, element, note } from "./dom.js";
import { formatCount, formatMeasured } from "./format.js";

/** The hottest line's background is this much of the heat colour, in percent. */
const FULL_HEAT = 45;

/**
 * A function's source, with hits and time where its lines were profiled.
 * Code inlined from another file has a table of its own.
 * @param {number} index
 */
export function sourceCard(index) {
  const fn = profile.functions[index];
  const lines = profile.lines.filter((line) => line.fn === index);
  const files = new Set([fn.file, ...lines.map((line) => line.file)]);
  files.delete(-1);
  const made = card("Source");
  if (files.size === 0) made.append(note("The profile does not say where this is defined."));
  for (const file of files) {
    const rows = new Map(lines.filter((row) => row.file === file).map((row) => [row.line, row]));
    const numbers = new Set(rows.keys());
    if (file === fn.file && fn.excerpt) {
      for (let line = fn.excerpt[0]; line <= fn.excerpt[1]; line++) numbers.add(line);
    }
    const { path, problem } = profile.files[file];
    if (file !== fn.file) made.append(element("p", { class: "name identity" }, path));
    if (problem) made.append(note(problem));
    if (numbers.size) made.append(sourceTable(file, numbers, rows));
  }
  if (files.size && lines.length === 0 && !fn.isExternal) {
    const mark = element("code", {}, "DWELL_LINES");
    made.append(note("For hits and time on each line, mark the function ", mark, "."));
  }
  return made;
}

/**
 * @param {number} file
 * @param {Set<number>} numbers The lines to show.
 * @param {Map<number, LineRow>} rows The figures of those that have any.
 */
function sourceTable(file, numbers, rows) {
  const hottest = [...rows.values()].reduce((most, row) => Math.max(most, row.inclusive), 1);
  const titles = [...(rows.size ? ["Hits", "Self", "Inclusive"] : []), "Line"];
  const body = element("tbody");
  for (const number of [...numbers].sort((a, b) => a - b)) {
    if (body.firstChild && !numbers.has(number - 1)) {
      body.append(element("tr", { class: "gap" }, element("td", { colspan: "5" })));
    }
    const row = rows.get(number);
    const figures = row
      ? [formatCount(row.hits), formatMeasured(row, "self"), formatMeasured(row, "inclusive")]
      : titles.slice(1).map(() => "");
    const heat = (FULL_HEAT * (row?.inclusive ?? 0)) / hottest;
    body.append(
      element(
        "tr",
        { style: `--heat-share: ${heat.toFixed(1)}%` },
        ...figures.map((figure) => element("td", {}, figure)),
        element("td", { class: "dim" }, String(number)),
        element("td", { class: "text" }, profile.files[file].text[number] ?? ""),
      ),
    );
  }
  const heads = [...titles, ""].map((title) => element("th", { scope: "col" }, title));
  const head = element("thead", {}, appendAll(element("tr"), heads));
  return element(
    "div",
    { class: "listing", tabindex: "0" },
    element("table", { class: "source" }, head, body),
  );
}
