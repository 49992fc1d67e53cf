/** @import { Line } from "../analysis/lines.js" */
/** @import { SampledLine } from "../analysis/sampled-lines.js" */
/** @import { Metric } from "../base/data.js" */
/** @import { RankedProfile } from "./amounts.js" */
/** @import { Margin } from "./source-table.js" */
import { WALL, WORK, amountOf } from "../analysis/figures.js";
import { joinLines } from "../analysis/sampled-lines.js";
import { describeRest, describeUnknown, describeUnknownWork } from "../analysis/sampled-rest.js";
import { phrases } from "../analysis/wording.js";
import { files, functions, isInside, metrics } from "../base/data.js";
import { card, element, note } from "../base/dom.js";
import { formatCount } from "../base/units.js";
import { lineFigures } from "./line-figures.js";
import { calleeLinks } from "./line-links.js";
import { sourceTable } from "./source-table.js";

/** This many lines are shown before and after a sampled one, where the page has their text. */
const SAMPLED_MARGIN = 2;

/**
 * A function's source, with the figures that probes, or else samples and counted work, gave its lines.
 * Code from another file, and each function that was inlined, has a table of its own.
 * @param {RankedProfile} ranked
 * @param {number} index
 */
export function sourceCard(ranked, index) {
  const { profile } = ranked;
  const fn = functions[index];
  const probed = profile.lines.filter(({ owner }) => owner === index);
  const sampled = profile.sampledLines.filter(({ line }) => line > 0);
  const own = joinLines(sampled.filter(({ owner }) => owner === index));
  const inlined = sampled.filter(
    ({ host, owner }) => host === index && owner !== index && !functions[owner].folds,
  );
  const ownFiles = new Set([fn.file, ...[...probed, ...own].map(({ file }) => file)]);
  ownFiles.delete(-1);
  const hottest = hottestOf([...own, ...inlined], ranked.lineMetric);

  const made = card("Source");
  if (ownFiles.size === 0) made.append(note("The profile does not say where this is defined."));
  const rest = describeWhatLinesLack(ranked, index, probed.length > 0);
  if (rest) made.append(note(rest));
  for (const file of ownFiles) {
    const isHere = (/** @type {Line} */ line) => line.file === file;
    const margin = probed.length
      ? probedMargin(ranked, probed.filter(isHere), own.filter(isHere))
      : sampledMargin(ranked, own.filter(isHere), hottest);
    const numbers = linesAround([...probed, ...own].filter(isHere));
    if (file === fn.file)
      for (let line = fn.line; line <= (fn.lastLine ?? 0); line++) numbers.add(line);
    else made.append(element("p", { class: "name identity" }, files[file].path));
    if (files[file].problem) made.append(note(files[file].problem));
    if (numbers.size) made.append(sourceTable(index, file, numbers, margin));
  }
  for (const lines of listingsOf(inlined, ranked.lineMetric))
    made.append(...inlinedListing(ranked, lines, hottest));
  if (WORK >= 0 && own.length && !probed.length) made.append(note(phrases.WorkOfLines));
  if (ownFiles.size && probed.length === 0 && fn.kind !== "external" && !isInside(fn)) {
    const mark = element("code", {}, "DWELL_LINES");
    const { isOfHeap } = ranked.metric;
    const more = isOfHeap ? " and allocations" : own.length && !ranked.listsWork ? "" : " and time";
    made.append(note(`For hits${more} on each line, mark the function `, mark, "."));
  }
  return made;
}

/**
 * @param {RankedProfile} ranked
 * @param {number} index
 * @param {boolean} hasProbes
 */
function describeWhatLinesLack({ profile, listsWork, lineMetric }, index, hasProbes) {
  if (listsWork) return hasProbes ? "" : describeUnknownWork(profile, index);
  const unknown = hasProbes ? "" : describeUnknown(profile, index, lineMetric);
  return `${describeRest(profile, index)} ${unknown}`.trim();
}

/**
 * The lines of each function and file, the costliest first.
 * @param {SampledLine[]} lines
 * @param {Metric} metric
 */
function listingsOf(lines, metric) {
  /** @type {Map<string, SampledLine[]>} */
  const listings = new Map();
  for (const line of lines) {
    const key = `${line.owner} ${line.file}`;
    if (!listings.has(key)) listings.set(key, []);
    listings.get(key)?.push(line);
  }
  const costOf = (/** @type {Line[]} */ listing) =>
    listing.reduce((sum, line) => sum + amountOf(line, "inclusive", metric), 0);
  return [...listings.values()].sort((a, b) => costOf(b) - costOf(a));
}

/**
 * The numbers of the lines, and of their neighbours that are known to be of the same function.
 * @param {Line[]} lines Those of one function in one file.
 */
function linesAround(lines) {
  const numbers = new Set(lines.map(({ line }) => line));
  if (lines.length === 0) return numbers;
  const [{ owner, file }] = lines;
  const fn = functions[owner];
  const known = fn.file === file && fn.lastLine ? [...numbers, fn.line, fn.lastLine] : [...numbers];
  known.sort((a, b) => a - b);
  for (const { line } of lines) {
    const last = Math.min(known[known.length - 1], line + SAMPLED_MARGIN);
    for (let near = Math.max(known[0], line - SAMPLED_MARGIN); near <= last; near++) {
      if (near in files[file].text) numbers.add(near);
    }
  }
  return numbers;
}

/**
 * @param {RankedProfile} ranked
 * @param {SampledLine[]} lines Those of one function in one file.
 * @param {number} hottest
 */
function inlinedListing(ranked, lines, hottest) {
  const [{ host, owner, file }] = lines;
  const { label } = functions[owner];
  const { path, problem } = files[file];
  const tag = element("span", { class: "tag inlined" }, "inlined");
  return [
    element("h3", { class: "name" }, label, tag, element("span", { class: "dim" }, path)),
    problem ? note(problem) : "",
    sourceTable(host, file, linesAround(lines), sampledMargin(ranked, lines, hottest)),
  ];
}

/**
 * @param {Line[]} lines
 * @param {Metric} metric
 */
function hottestOf(lines, metric) {
  return lines.reduce((most, line) => Math.max(most, amountOf(line, "inclusive", metric)), 1);
}

/**
 * @param {RankedProfile} ranked
 * @param {Line[]} lines
 * @param {SampledLine[]} sampled They say what the lines call.
 * @returns {Margin}
 */
function probedMargin(ranked, lines, sampled) {
  const metric = ranked.ranksByCalls ? metrics[WALL] : ranked.metric;
  const hottest = hottestOf(lines, metric);
  const rows = new Map();
  for (const line of lines) {
    const hits = line.table.callsOf(line.row);
    const inclusive = amountOf(line, "inclusive", metric);
    const amounts = [ranked.format(line, "self", metric), ranked.format(line, "inclusive", metric)];
    const cells = [formatCount(hits), ...(hits || inclusive ? amounts : ["", ""])];
    const calling = sampled.find((each) => each.line === line.line);
    const remark = calling && calleeLinks(ranked, calling);
    rows.set(line.line, { cells, heat: Math.max(0, inclusive) / hottest, remark });
  }
  const titles = ranked.ranksByCalls
    ? ["Self", "Inclusive"]
    : [ranked.selfTitle, ranked.inclusiveTitle];
  return { titles: rows.size ? ["Hits", ...titles] : [], rows };
}

/**
 * @param {RankedProfile} ranked
 * @param {SampledLine[]} lines
 * @param {number} hottest
 * @returns {Margin}
 */
function sampledMargin(ranked, lines, hottest) {
  const figures = lineFigures(ranked);
  const rows = new Map();
  for (const line of lines) {
    const inclusive = amountOf(line, "inclusive", ranked.lineMetric);
    const cells = figures.map((each) => (each.amountOf(line) ? each.format(line) : ""));
    rows.set(line.line, { cells, heat: inclusive / hottest, remark: calleeLinks(ranked, line) });
  }
  return { titles: rows.size ? figures.map(({ title }) => title) : [], rows };
}
