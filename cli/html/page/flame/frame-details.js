// Describes a frame in a tooltip, and the zoom and the selected frame in lines under the graph.
/** @import { Content } from "../base/dom.js" */
/** @import { Box, Layout } from "./flame-layout.js" */
/** @import { FlameElements } from "./flame.js" */
/** @import { Frame, FrameTree } from "./frames.js" */
import { setting } from "../base/address.js";
import { functions, originOf, shownKind } from "../base/data.js";
import { byId, element, figureList } from "../base/dom.js";
import { functionLink, functionWithKey } from "../base/function-names.js";
import { unknownFunction } from "../base/suggestions.js";
import { countOf, formatCount, nounOf } from "../base/units.js";

const POINTER_GAP = 14;

/**
 * @param {FrameTree} tree
 * @param {Box} box
 */
function describeBox(tree, { frame, narrow }) {
  if (narrow) return [`${countOf(narrow, "narrow frame")}. Click to zoom in on the one above.`];
  if (frame.fn < 0) return [`all: ${tree.graph.describeAll()}`];
  const fn = functions[frame.fn];
  const kind = shownKind(fn);
  const place = [kind === "function" ? "" : kind, originOf(fn)].filter(Boolean).join(", ");
  return [
    element("div", { class: "name" }, fn.label),
    element("div", { class: "dim" }, place),
    figureList(tree.figuresOf(frame)),
  ];
}

/**
 * @param {FrameTree} tree
 * @param {Box} box
 * @param {MouseEvent} pointer
 */
export function showTooltip(tree, box, { clientX, clientY }) {
  const tooltip = byId("tooltip");
  tooltip.replaceChildren(...describeBox(tree, box));
  tooltip.hidden = false;
  const { offsetWidth, offsetHeight } = tooltip;
  const left = Math.min(clientX + POINTER_GAP, innerWidth - offsetWidth - 2 * POINTER_GAP);
  const fitsBelow = clientY + POINTER_GAP + offsetHeight <= innerHeight;
  tooltip.style.left = `${Math.max(0, left)}px`;
  tooltip.style.top = `${clientY + (fitsBelow ? POINTER_GAP : -POINTER_GAP - offsetHeight)}px`;
}

export function hideTooltip() {
  byId("tooltip").hidden = true;
}

/**
 * Says where the picture differs from the zoom that was asked for, if it does.
 * @param {Layout} layout
 * @param {Frame} asked
 * @param {string} settingName That of the setting that keeps the zoom.
 * @returns {Content[]}
 */
export function describeZoom({ tree, zoom, firstDepth, rows, isCut }, asked, settingName) {
  /** @type {Content[]} */
  const words = [];
  const steps = setting(settingName).split(";");
  const at = steps.findIndex((key, i) => key && steps[i - 1] !== "" && functionWithKey(key) < 0);
  if (at >= 0) {
    const changesFor = (/** @type {string} */ key) => ({
      [settingName]: steps.map((step, i) => (i === at ? key : step)).join(";"),
    });
    words.push(...unknownFunction(steps[at], changesFor), " ");
  }
  if (zoom !== asked) {
    const lacked = nounOf(tree.graph.metric) + (tree.isBottomUp ? " of its own" : "");
    const shown = zoom.fn < 0 ? "the whole graph" : functions[zoom.fn].label;
    words.push(`${functions[asked.fn].label} has no ${lacked} to draw here, so this is ${shown}. `);
  }
  if (firstDepth > 0 || isCut) {
    const [first, last] = [firstDepth, firstDepth + rows.length - 1].map((n) => formatCount(n));
    words.push(`Levels ${first} to ${last}.`);
  }
  if (isCut) words.push(" Zoom in on a low frame to go deeper.");
  return words;
}

/**
 * @param {FrameTree} tree
 * @param {Frame} frame
 * @param {FlameElements} elements
 */
export function showSelection(tree, frame, { selection: line, actions }) {
  if (frame.fn < 0) {
    actions?.replaceChildren();
    const whyEmpty = tree.graph.used.length ? "There is nothing to draw." : "No calls to show.";
    const hint = frame.weight > 0 ? "Click a frame to zoom in." : whyEmpty;
    line.replaceChildren(`${tree.graph.describeAll()} in all. ${hint}`);
    return;
  }
  const figures = tree.figuresOf(frame).map(([label, value]) => `${label} ${value}`);
  const kind = shownKind(functions[frame.fn]);
  if (kind !== "function") figures.unshift(kind);
  line.replaceChildren(functionLink(frame.fn), " ", figures.join(" · "));
  actions?.replaceChildren(...(tree.graph.actionsFor?.(frame.fn) ?? []));
}
