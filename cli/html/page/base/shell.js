// What surrounds the views of any page: the header, the theme, and which view the address asks for.
/** @import { Changes } from "./address.js" */
import { followAddress, go, link, setting } from "./address.js";
import { appendAll, byId, element } from "./dom.js";
import { countOf } from "./units.js";

/**
 * @typedef {object} Heading
 * @property {string} title
 * @property {string[]} facts
 * @property {string[]} warnings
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

/** @param {Heading} heading */
function showHeading({ title, facts, warnings, notes }) {
  document.title = `${title} – dwell`;
  byId("program").textContent = title;
  byId("facts").replaceChildren(...facts.map((fact) => element("li", {}, fact)));
  const items = warnings.map((warning) => element("li", {}, warning));
  const summary = element("summary", {}, countOf(items.length, "warning"));
  byId("warnings").replaceChildren(summary, appendAll(element("ul"), items));
  byId("warnings").hidden = items.length === 0;
  byId("notes").textContent = notes.join(" ");
  byId("notes").hidden = notes.length === 0;
}

/** @param {() => void} repaint */
function followTheme(repaint) {
  /** @param {boolean} isDark */
  const setTheme = (isDark) => {
    document.documentElement.dataset.theme = isDark ? "dark" : "light";
    byId("theme").textContent = isDark ? "Light" : "Dark";
    byId("theme").onclick = () => setTheme(!isDark);
    repaint();
  };
  const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
  systemIsDark.onchange = () => setTheme(systemIsDark.matches);
  setTheme(systemIsDark.matches);
}

/**
 * The settings that open a view at its start.
 * @param {string} view
 * @returns {Changes}
 */
export function tabSettings(view) {
  return { view, ...Object.fromEntries(PLACE_SETTINGS.map((name) => [name, ""])), ...WHOLE_CALL };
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
    const cards = page.cardsOf(setting("view"));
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
