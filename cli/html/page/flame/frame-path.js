// A frame in the address: the keys of the functions that lead to it, as in `main;parse;read`.
// An empty key and a number, as in `main;;500;leaf`, stand for that many frames with no sibling.
/** @import { Frame, FrameTree } from "./frames.js" */
import { functionWithKey, keyOf } from "../base/function-names.js";

/** A longer run of frames without siblings is counted and not named, as addresses have a limit. */
const LONGEST_NAMED_RUN = 100;
const MOST_FRAMES_SEARCHED = 10_000;

/**
 * @param {Frame} from
 * @param {Frame} frame `from` or a frame below it.
 */
export function pathBetween(from, frame) {
  /** @type {string[][]} */
  const parts = [];
  /** @type {string[]} */
  let run = [];
  const endRun = () => {
    parts.push(run.length > LONGEST_NAMED_RUN ? [`;${run.length}`] : run);
    run = [];
  };
  for (let step = frame; step !== from && step.parent; step = step.parent) {
    if (step !== frame && step.parent.children?.length === 1) {
      run.push(keyOf(step.fn));
    } else {
      endRun();
      parts.push([keyOf(step.fn)]);
    }
  }
  endRun();
  return parts.flat().reverse().join(";");
}

/**
 * The nearest frame of a function below another, and the widest of those.
 * @param {FrameTree} tree
 * @param {Frame} from
 * @param {number} fn
 * @param {{frames: number}} budget How many more frames may be opened, beyond `from`.
 */
function nearestBelow(tree, from, fn, budget) {
  const queue = [from];
  for (const frame of queue) {
    const children = tree.childrenOf(frame);
    const found = children.find((child) => child.fn === fn);
    if (found || budget.frames <= 0) return found;
    budget.frames--;
    for (const child of children) queue.push(child);
  }
  return undefined;
}

/**
 * Steps that the tree lacks are passed over, as are frames that the path lacks. So it still leads
 * somewhere near when a function is hidden or shown again, or in the page of another run.
 * @param {FrameTree} tree
 * @param {Frame} from
 * @param {string} path
 */
export function followPath(tree, from, path) {
  let frame = from;
  const steps = path ? path.split(";") : [];
  const used = new Set(steps.length ? tree.graph.used : []);
  const budget = { frames: MOST_FRAMES_SEARCHED };
  for (let i = 0; i < steps.length; i++) {
    if (steps[i]) {
      const fn = functionWithKey(steps[i]);
      if (used.has(fn)) frame = nearestBelow(tree, frame, fn, budget) ?? frame;
      continue;
    }
    for (let left = Number(steps[++i]); left > 0 && tree.childrenOf(frame).length; left--) {
      [frame] = tree.childrenOf(frame);
    }
  }
  return frame;
}
