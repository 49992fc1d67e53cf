// The page of `dwell html`.
/** @import { Heading } from "../base/shell.js" */
import { CPU, WALL } from "../analysis/figures.js";
import { Profile } from "../analysis/profile.js";
import { recording } from "../analysis/recording.js";
import { phrases } from "../analysis/wording.js";
import { setting } from "../base/address.js";
import { functions, isInside, metricNamed, metrics } from "../base/data.js";
import { byId, note, showLegend } from "../base/dom.js";
import { functionWithKey } from "../base/function-names.js";
import { startPage } from "../base/shell.js";
import { FlamePanel } from "../flame/flame-panel.js";
import { RankedProfile } from "./amounts.js";
import { arrangeCallGraphs, paintCallGraphs } from "./call-flames.js";
import { Controls, chosenByAddress } from "./controls.js";
import { makeFunctionTable, waitCards } from "./function-table.js";
import { functionView } from "./function-view.js";
import { headingOf } from "./heading.js";
import { linesView } from "./lines-view.js";
import { countersView, phasesView } from "./phases-view.js";
import { ProfileGraph } from "./profile-graph.js";
import { slowestView } from "./slowest-view.js";
import { threadsView } from "./threads-view.js";

/**
 * A view has `isRanked` if the metric orders its rows, as it does below the graph. One that
 * `needsProbes` has no tab in the page of a program without them.
 */
const LIST_VIEWS = [
  { view: "lines", title: "Lines", cardsOf: linesView, isRanked: true },
  { view: "slowest", title: "Slowest", cardsOf: slowestView, needsProbes: true },
  { view: "phases", title: "Phases", cardsOf: phasesView, needsProbes: true },
  { view: "counters", title: "Counters", cardsOf: countersView, needsProbes: true },
  { view: "threads", title: "Threads", cardsOf: threadsView },
].filter(({ needsProbes }) => !needsProbes || !recording.lacksProbes);

/**
 * Does only as much work again as the settings have changed.
 * @param {RankedProfile} [before]
 */
function addressedProfile(before) {
  const chosen = chosenByAddress();
  const isSame = before && JSON.stringify(chosen) === JSON.stringify(before.profile.chosen);
  const profile = isSame ? before.profile : new Profile(chosen);
  const ranksByCpu = profile.severalThreadsWaited || (profile.isPlain && CPU >= 0);
  const metric = metricNamed(setting("metric")) ?? metrics[ranksByCpu ? CPU : WALL];
  return isSame && metric === before.metric ? before : new RankedProfile(profile, metric);
}

let addressed = addressedProfile();
let shownGraph = new ProfileGraph(addressed);
const panel = new FlamePanel(shownGraph);
const controls = new Controls(() => addressed);

/** @returns {Heading} */
function applyChoices() {
  addressed = addressedProfile(addressed);
  controls.show();
  const list = LIST_VIEWS.find(({ view }) => view === setting("view"));
  return headingOf(addressed, !list || Boolean(list.isRanked));
}

function showProfileLegend() {
  /** @type {[string, string][]} */
  const inside = [
    ["inlined", "inlined"],
    ["library", "library or kernel"],
  ];
  /** @type {[string, string][]} */
  const own = recording.lacksProbes
    ? [["0", "program"]]
    : [
        ["0", "profiled"],
        ["external", "external"],
      ];
  showLegend([
    ...own,
    ...(addressed.profile.used.some((index) => isInside(functions[index])) ? inside : []),
    ["match", "match"],
    ["narrow", "too narrow to draw"],
  ]);
}

function showGraph() {
  if (shownGraph.ranked !== addressed) shownGraph = new ProfileGraph(addressed);
  showProfileLegend();
  const table = makeFunctionTable(addressed);
  const marks = note(phrases.RoughMark);
  byId("functions").replaceChildren(table.element, addressed.metric.isCountedInRows ? "" : marks);
  byId("after-functions").replaceChildren(...waitCards(addressed));
  panel.show(shownGraph, (found) => table.show(found));
}

/** @type {[string, string][]} */
const listTabs = LIST_VIEWS.map(({ view, title }) => [view, title]);

startPage({
  tabs: [["", "Profile"], ...listTabs],
  prepare: applyChoices,
  showGraph,
  repaint() {
    panel.flame.paint();
    paintCallGraphs();
  },
  arrangeCards: arrangeCallGraphs,
  cardsOf(wanted) {
    const index = functionWithKey(setting("function"));
    if (wanted === "function" && index >= 0) return functionView(addressed, index);
    return LIST_VIEWS.find(({ view }) => view === wanted)?.cardsOf(addressed);
  },
});
