// The flame graphs of a slow call and a typical one. They share the setting `zoom.call`, so that both
// show the same path.
/** @import { Contrast, Side } from "../analysis/contrast.js" */
import { amend } from "../base/address.js";
import { element, swatchesOf } from "../base/dom.js";
import { FlameGraph } from "../flame/flame.js";
import { TopDownTree } from "../flame/top-down.js";
import { CallGraph } from "./call-graph.js";

const TITLES_OF_SIDES = { slow: "This call", typical: "A typical call" };

class CallFlame {
  /**
   * @param {Side} side
   * @param {TopDownTree} tree
   */
  constructor(side, tree) {
    const title = TITLES_OF_SIDES[side];
    const scroller = element(
      "div",
      {
        ...{ id: `${side}-flame`, class: "flame", tabindex: "0", role: "application" },
        ...{ "aria-label": `Flame graph of ${title.toLowerCase()}`, "aria-describedby": "keys" },
      },
      element("div", {}, element("canvas")),
    );
    const reset = element("button", { type: "button" }, "Reset zoom");
    const levels = element("p", { class: "note" });
    const selection = element("p", { class: "selection", "aria-live": "polite" });
    this.tree = tree;
    this.flame = new FlameGraph(
      tree,
      { scroller, reset, levels, selection },
      { zoom: "zoom.call", select: `select.${side}` },
    );
    this.total = element("span", { class: "dim" });
    this.legend = element("div", { class: "legend" });
    const heading = element(
      "div",
      { class: "heading" },
      element("h2", {}, title, " ", this.total),
      reset,
    );
    this.card = element(
      "section",
      { "aria-label": title },
      heading,
      scroller,
      levels,
      selection,
      this.legend,
    );
  }

  /** Shows the frames that the address names. */
  show() {
    this.flame.show(this.tree);
  }
}

/** @type {Map<Side, CallFlame>} Each is made once, since it listens to the window. */
const callFlames = new Map();

const shownCallFlames = () => [...callFlames.values()].filter(({ card }) => card.isConnected);

/** @param {CallFlame} leader */
function followZoom(leader) {
  for (const other of shownCallFlames().filter((each) => each !== leader)) {
    amend({ [other.flame.settingNames.select]: "" });
    other.show();
  }
}

/**
 * @param {Contrast} contrast
 * @param {Side} side
 */
function flameCardOf(contrast, side) {
  const tree = new TopDownTree(new CallGraph(contrast, side));
  const own = callFlames.get(side) ?? new CallFlame(side, tree);
  callFlames.set(side, own);
  own.tree = tree;
  own.flame.onZoom = () => followZoom(own);
  own.total.textContent = tree.graph.describeAll();
  const swatches = swatchesOf([
    ["more-3", "took longer in this call"],
    ["same", "not much longer"],
  ]);
  own.legend.replaceChildren(...(contrast.typical && side === "slow" ? swatches : []));
  return own.card;
}

/**
 * The graphs are empty until `arrangeCallGraphs` finds them in the document.
 * @param {Contrast} contrast
 */
export function callGraphsOf(contrast) {
  const pair = element("div", { class: "pair" }, flameCardOf(contrast, "slow"));
  if (contrast.typical) pair.append(flameCardOf(contrast, "typical"));
  return pair;
}

export function arrangeCallGraphs() {
  for (const each of shownCallFlames()) each.show();
}

export function paintCallGraphs() {
  for (const { flame } of shownCallFlames()) flame.paint();
}
