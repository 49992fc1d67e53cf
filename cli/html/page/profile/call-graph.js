/** @import { Contrast, Side } from "../analysis/contrast.js" */
/** @import { Graph } from "../flame/frames.js" */
import { excessOfPath } from "../analysis/contrast.js";
import { WALL } from "../analysis/figures.js";
import { recording } from "../analysis/recording.js";
import { metrics } from "../base/data.js";
import { formatTime } from "../base/units.js";
import { formatExcess, formatPathTime } from "./call-words.js";

/** An excess gets the next stronger colour from each of these shares of the slow call. */
const EXCESS_SHARES = [0.02, 0.1, 0.5];

/**
 * The paths that had time in a slow call, or in the typical one.
 * @implements {Graph}
 */
export class CallGraph {
  /**
   * @param {Contrast} contrast
   * @param {Side} side
   */
  constructor(contrast, side) {
    this.contrast = contrast;
    this.side = side;
    this.metric = metrics[WALL];
    const withTime = contrast.paths.filter((path) => path.fn >= 0 && path[side].inclusive);
    // A phase is no function, so the graph's own root stands for it. It has self time only where
    // all the functions of a path are hidden.
    const { root } = contrast;
    if (root.fn < 0 && root[side].self) {
      const [slow, typical] = [root.slow, root.typical].map((time) => {
        return { ...time, inclusive: time.self, wait: 0 };
      });
      withTime.push({ ...root, fn: recording.hidden, slow, typical });
    }
    this.paths = withTime;
    const positions = new Map(withTime.map((path, position) => [path, position]));
    this.parent = withTime.map(({ parent }) => (parent && positions.get(parent)) ?? -1);
    this.fn = withTime.map(({ fn }) => fn);
    this.weights = Float64Array.from(withTime, (path) => path[side].self);
    this.used = [...new Set(this.fn)];
  }

  describeAll() {
    return formatTime(this.contrast.root[this.side].inclusive);
  }

  /**
   * @param {number} position
   * @returns {[string, string][]}
   */
  describeContext(position) {
    const path = this.paths[position];
    const own = path[this.side];
    const hasTypical = Boolean(this.contrast.typical);
    /** @type {[string, string][]} */
    const all = [
      ["this call", formatPathTime(path.slow)],
      ["typical", hasTypical ? formatPathTime(path.typical) : ""],
      ["difference", hasTypical ? formatExcess(path) : ""],
      ["self", formatPathTime(own, "self")],
      ["wait", own.wait ? formatPathTime(own, "wait") : ""],
    ];
    return all.filter(([, value]) => value);
  }

  /**
   * @param {Int32Array} positions
   * @returns {[string, string][]}
   */
  describeSelf(positions) {
    return [["self", formatTime(positions.reduce((sum, i) => sum + this.weights[i], 0))]];
  }

  /**
   * Both graphs colour a path by its excess, so that it looks the same in each.
   * @param {ArrayLike<number>} positions
   */
  shadeOf(positions) {
    if (!this.contrast.typical) return "";
    const share = excessOfPath(this.paths[positions[0]]) / this.contrast.call.duration;
    const strength = EXCESS_SHARES.filter((least) => share > least).length;
    return strength ? `more-${strength}` : "same";
  }
}
