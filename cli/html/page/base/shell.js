// What surrounds the views of any page: the header, the tabs, and which view the address asks for.
/** @import { Changes } from "./address.js" */
import { followAddress, go, link, setting } from "./address.js";
import { metricNamed, metrics } from "./data.js";
import { appendAll, byId, element } from "./dom.js";
import { nearestName } from "./nearest.js";
import { didYouMean, unknownFunction } from "./suggestions.js";
import { followTheme } from "./theme.js";
import { countOf } from "./units.js";

/**
 * @typedef {object} Heading
 * @property {string} title
 * @property {string[]} facts
 * @property {string[]} warnings
 * @property {boolean} [isNarrowed] Whether the facts are of less than the warnings are.
 * @property {string[]} notes
 */

/**
 * @typedef {object} Page
 * @property {[view: string, title: string][]} tabs The view with the flame graph is "".
 * @property {() => Heading} prepare Applies the settings that all views share.
 * @property {() => void} showGraph
 * @property {() => void} repaint
 * @property {(view: string) => HTMLElement[] | undefined} cardsOf Those of any other view.
 * @property {() => void} [arrangeCards] It is called once the cards are in the document.
 */

/** The settings that say what a view other than the graph is about. */
const PLACE_SETTINGS = ["function", "line", "timed", "call"];

/** These undo the zoom and the selections in the graphs of a slow call. */
const WHOLE_CALL = { "zoom.call": "", "select.slow": "", "select.typical": "" };

/** An address may come from the page of another run, which recorded other metrics. */
function unknownMetric() {
  const name = setting("metric");
  if (!name || metricNamed(name)) return [];
  const nearest = nearestName(
    name,
    metrics.map((metric) => metric.name),
  );
  return [
    element("span", { class: "worse" }, `This page has no metric named '${name}'.`),
    ...(nearest ? didYouMean(nearest, { metric: nearest }) : []),
    " ",
  ];
}

/** @param {Heading} heading */
export function showHeading({ title, facts, warnings, isNarrowed, notes }) {
  document.title = `${title} – dwell`;
  byId("program").textContent = title;
  byId("facts").replaceChildren(...facts.map((fact) => element("li", {}, fact)));
  const items = warnings.map((warning) => element("li", {}, warning));
  const scope = isNarrowed ? " about the whole profile" : "";
  const summary = element("summary", {}, countOf(items.length, "warning") + scope);
  byId("warnings").replaceChildren(summary, appendAll(element("ul"), items));
  byId("warnings").hidden = items.length === 0;
  byId("notes").replaceChildren(...unknownMetric(), notes.join(" "));
  byId("notes").hidden = !byId("notes").textContent;
}

/**
 * The settings that open a view at its start.
 * @param {string} view
 * @returns {Changes}
 */
export function tabSettings(view) {
  return { view, ...Object.fromEntries(PLACE_SETTINGS.map((name) => [name, ""])), ...WHOLE_CALL };
}

/**
 * The settings with which a link opens the graph and its table to answer a question. A search, an
 * order or a zoom that was left in force could hide the answer.
 * @returns {Changes}
 */
export function wholeGraphSettings() {
  return { ...tabSettings(""), search: "", zoom: "", select: "", "sort.functions": "" };
}

/**
 * The cards of the addressed view, or a message if the page has no such view.
 * @param {Page} page
 * @returns {HTMLElement[] | undefined} It is undefined for the graph.
 */
function addressedCards({ tabs, cardsOf }) {
  const view = setting("view");
  const names = tabs.map(([, title]) => title.toLowerCase());
  const cards = cardsOf(view);
  if (cards || !view || names.includes(view)) return cards;
  const message = element("p", { class: "lone" });
  if (view === "function") {
    message.append(...unknownFunction(setting("function"), (key) => ({ function: key })));
  } else {
    const nearest = nearestName(view, names);
    message.append(element("span", { class: "worse" }, `This page has no view named '${view}'.`));
    if (nearest) message.append(...didYouMean(nearest, { view: nearest }));
  }
  return [element("section", { "aria-label": "Not found" }, message)];
}

/** @param {KeyboardEvent} event */
function focusSearchOnSlash(event) {
  if (event.key !== "/" || event.target instanceof HTMLInputElement) return;
  event.preventDefault();
  if (byId("graph-view").hidden) go(tabSettings(""));
  byId("search").focus();
}

/**
 * Brings the start of a view into sight, or the line that the address names.
 * @param {boolean} takesFocus
 */
function enterView(takesFocus) {
  const line = document.querySelector("#other-view [aria-current]");
  const start = byId(byId("graph-view").hidden ? "other-view" : "flame");
  scrollTo(0, 0);
  line?.scrollIntoView({ block: "center" });
  if (line) line.querySelector("a")?.focus({ preventScroll: true });
  else if (takesFocus) start.focus({ preventScroll: true });
}

/** @param {Page} page */
export function startPage(page) {
  const tabs = page.tabs.map(([view, title]) => link(tabSettings(view), {}, title));
  byId("theme").before(...tabs);
  followTheme(page.repaint);
  addEventListener("keydown", focusSearchOnSlash);

  let shownPlace = "";
  followAddress((isArrival) => {
    const hadFocus = Boolean(document.activeElement?.closest("#graph-view, #other-view"));
    byId("tooltip").hidden = true;
    showHeading(page.prepare());
    const cards = addressedCards(page);
    byId("other-view").replaceChildren(...(cards ?? []));
    byId("other-view").hidden = !cards;
    byId("graph-view").hidden = Boolean(cards);
    if (cards) page.arrangeCards?.();
    else page.showGraph();
    page.tabs.forEach(([view], i) => {
      if (view === (cards ? setting("view") : "")) tabs[i].setAttribute("aria-current", "page");
      else tabs[i].removeAttribute("aria-current");
    });

    const place = JSON.stringify(["view", ...PLACE_SETTINGS].map(setting));
    const lostFocus = hadFocus && !document.activeElement?.closest("main > :not([hidden])");
    if (isArrival) enterView(Boolean(setting("zoom") || setting("select")));
    else if (place !== shownPlace || lostFocus) enterView(hadFocus);
    shownPlace = place;
  });
}
