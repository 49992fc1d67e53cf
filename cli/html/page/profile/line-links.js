// The links from a sampled line to what it calls, and from a call to its lines.
/** @import { Edge } from "../analysis/edges.js" */
/** @import { SampledLine } from "../analysis/sampled-lines.js" */
/** @import { RankedProfile } from "./amounts.js" */
import { NO_CORE, WAIT, WALL, amountOf } from "../analysis/figures.js";
import { callingLines } from "../analysis/sampled-lines.js";
import { limits } from "../analysis/wording.js";
import { link } from "../base/address.js";
import { shortPlace } from "../base/data.js";
import { element } from "../base/dom.js";
import { functionLink, functionSettings } from "../base/function-names.js";
import { formatCount, formatShare } from "../base/units.js";

/**
 * Lists the largest items and all others that are a large part of their sum, and counts the rest.
 * @template Item
 * @param {string} kind
 * @param {Item[]} items
 * @param {(item: Item) => number} sizeOf
 * @param {(item: Item) => [link: Node, figure: string]} describe
 */
function linkList(kind, items, sizeOf, describe) {
  const sorted = items.filter(sizeOf).sort((a, b) => sizeOf(b) - sizeOf(a));
  const least =
    (limits.LeastCalleePercent / 100) * sorted.reduce((sum, item) => sum + sizeOf(item), 0);
  const named = sorted.filter((item, rank) => rank < limits.MostCallees || sizeOf(item) >= least);
  const listed = named.map((item) => {
    const [target, figure] = describe(item);
    return element("span", {}, target, figure ? ` ${figure} ` : " ");
  });
  if (sorted.length > named.length)
    listed.push(element("span", {}, `and ${formatCount(sorted.length - named.length)} more`));
  return listed.length ? element("span", { class: `links ${kind}` }, ...listed) : "";
}

/**
 * Each function that a line called or had inlined, with its share of the line's inclusive time
 * unless that is nearly all. Only a callee with probes has time without a core, so the shares leave
 * that out.
 * @param {RankedProfile} ranked
 * @param {SampledLine} line
 */
export function calleeLinks({ lineMetric }, line) {
  const holdsNoCore = NO_CORE >= 0 && [WALL, WAIT].includes(lineMetric.index);
  const comparable = (/** @type {Parameters<typeof amountOf>[0]} */ time) =>
    amountOf(time, "inclusive", lineMetric) -
    (holdsNoCore ? time.table.get("inclusive", time.row, NO_CORE) : 0);
  const whole = comparable(line);
  const parts = [...line.callees].map(([callee, time]) => ({ callee, amount: comparable(time) }));
  return linkList(
    "callees",
    parts,
    ({ amount }) => amount,
    ({ callee, amount }) => [
      functionLink(callee),
      100 * amount < limits.WholeCalleePercent * whole ? formatShare(amount, whole) : "",
    ],
  );
}

/**
 * @param {RankedProfile} ranked
 * @param {Edge} edge
 */
export function callingLineLinks(ranked, edge) {
  // The time of an edge must not be set beside the work of its lines.
  if (ranked.listsWork && !ranked.ranksByWork) return "";
  return linkList(
    "calling",
    callingLines(ranked.profile.sampledLines, edge),
    (line) => amountOf(line, "inclusive", ranked.lineMetric),
    (line) => [
      link(functionSettings(edge.caller, shortPlace(line)), { class: "name" }, shortPlace(line)),
      ranked.formatSampled(line, "inclusive"),
    ],
  );
}
