/** @import { Frame, FrameTree } from "./frames.js" */

export const ROW_HEIGHT = 20;
// These limits bound the work of drawing one picture, however deep the tree is. Zooming changes
// which levels are drawn.
const MAX_ROWS_ABOVE = 60;
const MAX_ROWS_BELOW = 140;
const MIN_BOX_WIDTH = 2;

/**
 * @typedef {object} Box
 * @property {number} x
 * @property {number} width
 * @property {Frame} frame
 * @property {number} narrow If not 0, the box stands for this many children of the frame.
 */

/**
 * @typedef {object} Layout
 * @property {FrameTree} tree
 * @property {Box[][]} rows
 * @property {Frame} zoom The frame that has the full width.
 * @property {number} firstDepth The depth of the first row.
 * @property {number} scale Pixels for a unit of weight.
 * @property {boolean} isCut There are rows below the last.
 */

/**
 * @param {FrameTree} tree
 * @param {Frame} zoom
 * @param {number} width
 * @returns {Layout}
 */
export function layOut(tree, zoom, width) {
  /** @type {Box[][]} */
  const rows = [];
  /** @type {Frame | null} */
  let frame = zoom;
  for (; frame && rows.length <= MAX_ROWS_ABOVE; frame = frame.parent) {
    rows.unshift([{ x: 0, width, frame, narrow: 0 }]);
  }
  const firstDepth = rows[0][0].frame.depth;
  const scale = zoom.weight > 0 ? width / zoom.weight : 0;
  for (let below = 0; ; below++) {
    const row = rows[rows.length - 1].flatMap((box) => childBoxes(tree, box, scale));
    if (row.length === 0 || below === MAX_ROWS_BELOW) {
      return { tree, rows, zoom, firstDepth, scale, isCut: row.length > 0 };
    }
    rows.push(row);
  }
}

/**
 * Narrow children share one box; left out, they would look like self time.
 * @param {FrameTree} tree
 * @param {Box} parent
 * @param {number} scale
 */
function childBoxes(tree, parent, scale) {
  if (parent.narrow) return [];
  const children = tree.childrenOf(parent.frame);
  /** @type {Box[]} */
  const boxes = [];
  let { x } = parent;
  for (const frame of children) {
    const width = frame.weight * scale;
    if (width < MIN_BOX_WIDTH) {
      const last = children[children.length - 1];
      const rest = (last.offset + last.weight - frame.offset) * scale;
      const narrow = children.length - boxes.length;
      if (rest >= 1) boxes.push({ x, width: rest, frame: parent.frame, narrow });
      break;
    }
    boxes.push({ x, width, frame, narrow: 0 });
    x += width;
  }
  return boxes;
}

/**
 * @param {Layout} layout
 * @param {number} x
 * @param {number} y From the top of the first row.
 */
export function boxAt(layout, x, y) {
  const row = layout.rows[Math.floor(y / ROW_HEIGHT)] ?? [];
  return row.find((box) => box.x <= x && x < box.x + box.width);
}
