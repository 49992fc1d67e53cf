/** @import { Edge } from "../analysis/edges.js" */
/** @import { Column } from "../base/table.js" */
/** @import { RankedProfile } from "./amounts.js" */
import { CHOICES } from "../analysis/choices.js";
import { edgesOf } from "../analysis/edges.js";
import { amountOf } from "../analysis/figures.js";
import { recording } from "../analysis/recording.js";
import { timingsOf } from "../analysis/timings.js";
import { phrases } from "../analysis/wording.js";
import { functionColumn, shareColumn } from "../base/columns.js";
import { functions, isInside, shownKind } from "../base/data.js";
import { card, element, note } from "../base/dom.js";
import { identityCard } from "../base/identity.js";
import { Table } from "../base/table.js";
import { titleOf } from "../base/units.js";
import { formatCalls } from "./amounts.js";
import { functionActions } from "./controls.js";
import { callsColumns, rankedColumn } from "./figure-columns.js";
import { insideOffer } from "./inside-offer.js";
import { callingLineLinks } from "./line-links.js";
import { sourceCard } from "./source.js";
import { spreadCards } from "./spread-cards.js";

/**
 * One function: its figures, callers, callees and source.
 * @param {RankedProfile} ranked
 * @param {number} index
 */
export function functionView(ranked, index) {
  if (!ranked.profile.isUsed[index]) {
    const identity = identityCard(index, []);
    if (index === recording.unseen) {
      identity.append(note(phrases.UnseenMeaning));
      return [identity];
    }
    if (functions[index].isAwait) {
      identity.append(note("A coroutine was suspended here. That time is no function's."));
      return [identity];
    }
    const offer = insideOffer((among) => among.filter((each) => each === index));
    identity.append(note("It has no row of its own under the choices in force.", ...offer));
    return [identity, sourceCard(ranked, index)];
  }
  const identity = identityCard(index, figuresOfFunction(ranked, index));
  identity.append(element("div", { class: "actions" }, ...functionActions(index)));
  const callers = edgeCard(ranked, "Callers", index, "caller");
  const callees = edgeCard(ranked, "Callees", index, "callee");
  const edges = element("div", { class: "pair" }, callers, callees);
  const timing = timingsOf(ranked.profile).find(({ fn }) => fn === index);
  return [
    identity,
    ...(timing ? spreadCards(ranked.profile, timing) : []),
    edges,
    ...(functions[index].isUnknownPath ? [] : [sourceCard(ranked, index)]),
  ];
}

/**
 * @param {RankedProfile} ranked
 * @param {number} index
 */
function figuresOfFunction(ranked, index) {
  const figures = ranked.profile.functionAt(index);
  const hasCalls = !isInside(functions[index]) && !recording.lacksProbes;
  /** @type {[string, string][]} */
  const shown = [];
  if (hasCalls && !ranked.ranksByCalls) shown.push(["Calls", formatCalls(figures)]);
  if (hasCalls || !ranked.ranksByCalls)
    shown.push([ranked.selfTitle, ranked.formatWithShare(figures, "self")]);
  for (const metric of ranked.otherMetrics) {
    shown.push([`Self ${titleOf(metric)}`, ranked.format(figures, "self", metric)]);
  }
  shown.push([ranked.inclusiveTitle, ranked.formatWithShare(figures, "inclusive")]);
  if (hasCalls && ranked.metric.hasInclusiveForm)
    shown.push(["External", ranked.formatExternal(index)]);
  if (hasCalls && !ranked.ranksByCalls) shown.push(["Per call", ranked.formatPerCall(figures)]);
  return shown;
}

/**
 * @param {RankedProfile} ranked
 * @param {string} title
 * @param {number} index
 * @param {"caller" | "callee"} far The end of the edges that the table names.
 */
function edgeCard(ranked, title, index, far) {
  const { profile, metric } = ranked;
  const edges = edgesOf(profile, index, far);
  const isNarrowed = profile.has(...CHOICES.map(({ name }) => name));
  const none = recording.lacksProbes ? "None that was sampled." : "None that is profiled.";
  if (edges.length === 0) return card(title, note(isNarrowed ? phrases.NoneChosen : none));
  const names = functionColumn((/** @type {Edge} */ edge) => edge[far]);
  /** @type {Column<Edge>[]} */
  const columns = [
    rankedColumn(ranked, "inclusive", (edge) => edge),
    shareColumn(
      (edge) => amountOf(edge, "inclusive", metric),
      amountOf(profile.functionAt(index), "inclusive", metric),
      (edge) => shownKind(functions[edge.callee]),
    ),
    ...callsColumns(
      (edge) => edge,
      (edge) => edge.callee,
    ),
    {
      ...names,
      // Focus makes roots of functions that start no thread.
      cell: (edge) =>
        edge[far] < 0 && profile.has("focus")
          ? ["(root of the focus)"]
          : [...names.cell(edge), callingLineLinks(ranked, edge)],
    },
  ];
  const made = card(title, new Table(`${far}s`, columns, edges).element);
  if (edges.some((edge) => edge.caller === edge.callee)) {
    made.append(note("It calls itself, so these figures overlap."));
  }
  return made;
}
