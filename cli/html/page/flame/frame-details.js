// Describes a frame in a tooltip, and the selected frame in a line under the graph.
/** @import { Box } from "./flame-layout.js" */
/** @import { FlameElements } from "./flame.js" */
/** @import { Frame, FrameTree } from "./frames.js" */
import { functions, originOf } from "../base/data.js";
import { byId, element, figureList } from "../base/dom.js";
import { functionLink } from "../base/function-names.js";
import { countOf } from "../base/units.js";

const POINTER_GAP = 14;

/**
 * @param {FrameTree} tree
 * @param {Box} box
 */
function describeBox(tree, { frame, narrow }) {
  if (narrow) return [`${countOf(narrow, "narrow frame")}. Click to zoom in on the one above.`];
  if (frame.fn < 0) return [`all: ${tree.graph.describeAll()}`];
  const fn = functions[frame.fn];
  const place = [fn.kind === "function" ? "" : fn.kind, originOf(fn)].filter(Boolean).join(", ");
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
 * @param {FrameTree} tree
 * @param {Frame} frame
 * @param {FlameElements} elements
 */
export function showSelection(tree, frame, { selection: line, actions }) {
  if (frame.fn < 0) {
    actions?.replaceChildren();
    const hint = tree.graph.used.length ? "Click a frame to zoom in." : "No calls to show.";
    line.replaceChildren(`${tree.graph.describeAll()} in all. ${hint}`);
    return;
  }
  const figures = tree.figuresOf(frame).map(([label, value]) => `${label} ${value}`);
  const { kind } = functions[frame.fn];
  if (kind !== "function") figures.unshift(kind);
  line.replaceChildren(functionLink(frame.fn), " ", figures.join(" · "));
  actions?.replaceChildren(...(tree.graph.actionsFor?.(frame.fn) ?? []));
}
