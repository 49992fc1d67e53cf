/** @import { Box, Layout } from "./flame-layout.js" */
/** @import { Frame, FrameTree } from "./frames.js" */
import { functions, shownKind } from "../base/data.js";
import { ROW_HEIGHT } from "./flame-layout.js";
import { scopeStarts } from "../base/function-names.js";

const SHADES = 6;
const LABEL_PADDING = 5;
const MIN_LABEL_WIDTH = 28;
const NARROWEST_LETTER = 3;

/**
 * Paints the rows that are in sight.
 * @param {HTMLCanvasElement} canvas
 * @param {Layout} layout
 * @param {number} scrollTop
 * @param {Set<number> | null} matched
 * @param {Frame | null} outlined
 */
export function paintFlame(canvas, layout, scrollTop, matched, outlined) {
  const { clientWidth, clientHeight } = canvas;
  canvas.width = Math.round(clientWidth * devicePixelRatio);
  canvas.height = Math.round(clientHeight * devicePixelRatio);
  const pen = canvas.getContext("2d");
  if (!pen) return;
  const style = getComputedStyle(canvas);
  /** @param {string} name */
  const colour = (name) => style.getPropertyValue(`--${name}`);
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = `${style.fontSize} ${style.fontFamily}`;
  pen.textBaseline = "middle";

  const end = Math.min(layout.rows.length, (scrollTop + clientHeight) / ROW_HEIGHT);
  for (let row = Math.floor(scrollTop / ROW_HEIGHT); row < end; row++) {
    const y = row * ROW_HEIGHT - scrollTop;
    for (const box of layout.rows[row]) {
      const isMatch = !box.narrow && Boolean(matched?.has(box.frame.fn));
      const isFaded = matched ? !isMatch : box.frame.depth < layout.zoom.depth;
      const left = Math.round(box.x);
      const width = Math.max(1, Math.round(box.x + box.width) - left - 1);
      pen.globalAlpha = isFaded ? 0.45 : 1;
      pen.fillStyle = colour(`frame-${isMatch ? "match" : shadeOf(layout.tree, box)}`);
      pen.beginPath();
      pen.roundRect(left, y, width, ROW_HEIGHT - 1, 2);
      pen.fill();
      if (box.narrow || width < MIN_LABEL_WIDTH) continue;
      pen.globalAlpha = isFaded ? 0.75 : 1;
      pen.fillStyle = colour("frame-text");
      const label = fitLabel(pen, labelOf(box.frame), width - 2 * LABEL_PADDING);
      pen.fillText(label, left + LABEL_PADDING, y + ROW_HEIGHT / 2);
    }
  }

  if (!outlined) return;
  const isWide = outlined.depth <= layout.zoom.depth;
  const x = isWide ? 0 : (outlined.offset - layout.zoom.offset) * layout.scale;
  const width = isWide ? clientWidth : outlined.weight * layout.scale;
  const y = (outlined.depth - layout.firstDepth) * ROW_HEIGHT - scrollTop;
  pen.globalAlpha = 1;
  pen.lineWidth = 2;
  pen.strokeStyle = colour("text");
  pen.strokeRect(Math.min(x + 1, clientWidth - 2), y + 1, Math.max(1, width - 3), ROW_HEIGHT - 3);
}

/** @param {Frame} frame */
function labelOf(frame) {
  return frame.fn < 0 ? "all" : functions[frame.fn].label;
}

/**
 * Unless the tree chooses a shade, a function's comes from its name, so it keeps it from one
 * profile to the next.
 * @param {FrameTree} tree
 * @param {Box} box
 */
function shadeOf(tree, { frame, narrow }) {
  if (narrow || frame.fn < 0) return "narrow";
  const chosen = tree.shadeOf(frame);
  if (chosen) return chosen;
  const kind = shownKind(functions[frame.fn]);
  if (kind !== "function") return kind;
  let hash = 0;
  for (const letter of labelOf(frame).slice(-32)) hash = (hash * 31 + letter.charCodeAt(0)) % 65521;
  return hash % SHADES;
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {string} label
 * @param {number} room
 */
function fitLabel(pen, label, room) {
  /** @param {string} text */
  const fits = (text) => pen.measureText(text).width <= room;
  const longest = Math.ceil(room / NARROWEST_LETTER);
  const starts = scopeStarts(label);
  const start = starts.find((at) => label.length - at <= longest && fits(label.slice(at)));
  if (start !== undefined) return label.slice(start);
  const letters = [...label.slice(starts.at(-1)).slice(0, longest)];
  let [low, high] = [0, letters.length];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (fits(`${letters.slice(0, middle).join("")}…`)) low = middle;
    else high = middle - 1;
  }
  return low ? `${letters.slice(0, low).join("")}…` : "";
}
