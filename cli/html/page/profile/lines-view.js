/** @import { Line } from "../analysis/lines.js" */
/** @import { SampledLine } from "../analysis/sampled-lines.js" */
/** @import { Column } from "../base/table.js" */
/** @import { RankedProfile } from "./amounts.js" */
import { WORK, amountOf } from "../analysis/figures.js";
import { phrases } from "../analysis/wording.js";
import { link } from "../base/address.js";
import { amountColumn, countColumn, shareColumn } from "../base/columns.js";
import { files, functions, shortPlace } from "../base/data.js";
import { card, element, note } from "../base/dom.js";
import { functionSettings, scopeAndName } from "../base/function-names.js";
import { Table } from "../base/table.js";
import { noLinesCard } from "./empty-card.js";
import { otherMetricColumns, rankedColumn } from "./figure-columns.js";
import { lineFigures } from "./line-figures.js";
import { calleeLinks } from "./line-links.js";

/**
 * @template {Line} Row
 * @param {(row: Row) => number} hostOf The function whose view shows the line.
 * @param {(row: Row) => Node | string} [remarkOf]
 * @returns {Column<Row>}
 */
function lineColumn(hostOf, remarkOf) {
  return {
    title: "Line",
    isText: true,
    key: ({ file, line }) => shortPlace({ file, line: 0 }) + String(line).padStart(10),
    cell: (row) => [
      link(
        functionSettings(hostOf(row), shortPlace(row)),
        { class: "name" },
        shortPlace(row) || "?",
      ),
      element("span", { class: "name dim" }, files[row.file]?.text[row.line] ?? ""),
      remarkOf?.(row) ?? "",
    ],
  };
}

/**
 * The function whose line it is, and the one that it was inlined into.
 * @type {Column<SampledLine>}
 */
const ownerColumn = {
  title: "Function",
  isText: true,
  key: ({ owner, host }) => `${functions[owner].label} ${functions[host].label}`.toLowerCase(),
  cell({ owner, host }) {
    const [label, hostLabel] = [owner, host].map((index) => functions[index].label);
    const name = element("span", { class: "name", title: label }, ...scopeAndName(label));
    const made = element("div", { class: "function" }, name);
    if (host !== owner) {
      const attributes = { class: "name dim", title: hostLabel };
      made.append(
        element("span", attributes, element("span", {}, "in "), ...scopeAndName(hostLabel)),
      );
    }
    return [made];
  },
};

/** @param {RankedProfile} ranked */
function probedCard(ranked) {
  const figuresOf = (/** @type {Line} */ line) => line;
  const hits = countColumn("Hits", (/** @type {Line} */ { table, row }) => table.callsOf(row));
  /** @type {Column<Line>[]} */
  const columns = ranked.ranksByCalls
    ? [hits, ...otherMetricColumns(ranked, figuresOf)]
    : [
        rankedColumn(ranked, "self", figuresOf),
        shareColumn((line) => amountOf(line, "self", ranked.metric), ranked.whole),
        ...otherMetricColumns(ranked, figuresOf),
        rankedColumn(ranked, "inclusive", figuresOf),
        hits,
      ];
  columns.push(lineColumn((line) => line.owner));
  return card("Lines", new Table("lines", columns, ranked.profile.lines).element);
}

/**
 * @param {RankedProfile} ranked
 * @param {SampledLine[]} lines
 */
function sampledCard(ranked, lines) {
  const inclusiveOf = (/** @type {SampledLine} */ line) =>
    amountOf(line, "inclusive", ranked.lineMetric);
  const [first, ...others] = lineFigures(ranked).map((each) =>
    amountColumn(each.title, each.amountOf, each.format),
  );
  /** @type {Column<SampledLine>[]} */
  const columns = [
    first,
    shareColumn(inclusiveOf, ranked.profile.totalOf(ranked.lineMetric)),
    ...others,
    ownerColumn,
    lineColumn(
      (line) => line.host,
      (line) => calleeLinks(ranked, line),
    ),
  ];
  const title = WORK < 0 ? "Sampled lines" : "Counted lines";
  const made = card(title, new Table("sampled", columns, lines).element);
  if (WORK >= 0) made.append(note(phrases.WorkOfLines));
  made.className = "sampled";
  return made;
}

/** @param {RankedProfile} ranked */
export function linesView(ranked) {
  const { profile, metric } = ranked;
  // Line probes say more than samples.
  const probed = new Set(profile.lines.map(({ owner }) => owner));
  const sampled = profile.sampledLines.filter(
    ({ line, owner }) => line > 0 && !functions[owner].folds && !probed.has(owner),
  );
  const cards = [];
  if (profile.lines.length) cards.push(probedCard(ranked));
  if (sampled.length) cards.push(sampledCard(ranked, sampled));
  if (sampled.length && metric !== ranked.lineMetric && !ranked.listsWork) {
    const mark = element("code", {}, "DWELL_LINES");
    const more = metric.isOfHeap ? "allocations" : "hits";
    cards.unshift(note(`Samples give lines only time. A line has ${more} under `, mark, "."));
  }
  return cards.length ? cards : [noLinesCard(ranked.profile)];
}
