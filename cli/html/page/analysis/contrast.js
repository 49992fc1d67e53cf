// A slow call set against a typical one, path by path, as in cli/analysis/Contrast.cpp.
/** @import { Profile } from "./profile.js" */
/** @import { KeptCall, RowTimes } from "./recording.js" */
/** @import { Timing } from "./timings.js" */
import { functions } from "../base/data.js";
import { contextOfRow, recording } from "./recording.js";
import { KEPT } from "./reshape.js";
import { dropsRow, typicalOf } from "./timings.js";
import { limits } from "./wording.js";

/** @typedef {"slow" | "typical"} Side */

/**
 * The time of one path in one of the two calls. All but `self` include the path's callees.
 * @typedef {object} PathTime
 * @property {number} self
 * @property {number} inclusive
 * @property {number} wait
 * @property {number} estimated
 * @property {boolean} isRough It is mostly an estimate that rests on few looks.
 */

/**
 * @typedef {object} CallPath
 * @property {CallPath | null} parent
 * @property {Map<number, CallPath>} children By their function.
 * @property {number} depth
 * @property {number} fn It is -1 at the root of a phase.
 * @property {PathTime} slow
 * @property {PathTime} typical
 */

/**
 * @param {CallPath | null} parent
 * @param {number} fn
 * @returns {CallPath}
 */
function emptyCallPath(parent, fn) {
  const none = { self: 0, inclusive: 0, wait: 0, estimated: 0, isRough: false };
  const depth = parent ? parent.depth + 1 : 0;
  return { parent, children: new Map(), depth, fn, slow: { ...none }, typical: { ...none } };
}

/** @param {CallPath} path */
export function excessOfPath({ slow, typical }) {
  return slow.inclusive - typical.inclusive;
}

export class Contrast {
  /**
   * @param {Profile} profile
   * @param {Timing} timing
   * @param {KeptCall} call
   */
  constructor(profile, timing, call) {
    this.timing = timing;
    this.call = call;
    /** Without one, all of the slow call's time is excess. */
    this.typical = typicalOf(timing);
    this.root = emptyCallPath(null, timing.fn);
    /** Parents come first. */
    this.paths = [this.root];
    /** The slow call's time in the paths that the choices drop. */
    this.leftOut = this.addCall(profile, "slow", call);
    const leftOutExcess = this.typical
      ? this.leftOut - this.addCall(profile, "typical", this.typical)
      : 0;
    this.sumPaths("slow", call.looks);
    if (this.typical) this.sumPaths("typical", this.typical.looks);

    /** The slow call's time that some path has. */
    this.seen =
      this.root.slow.inclusive - (this.root.children.get(recording.unseen)?.slow.self ?? 0);
    /** @type {Map<number, number>} The slow call's time at each await. It is part of `seen`. */
    this.suspensions = new Map();
    for (const { fn, slow } of this.paths)
      if (functions[fn]?.isAwait && slow.self)
        this.suspensions.set(fn, (this.suspensions.get(fn) ?? 0) + slow.self);
    this.suspended = [...this.suspensions.values()].reduce((sum, ns) => sum + ns, 0);
    this.lockWait = this.paths
      .filter(({ fn }) => functions[fn]?.waitsForLock)
      .reduce((sum, { slow }) => sum + slow.self, 0);
    const most = limits.CauseShare * excessOfPath(this.root);
    /** The deepest path that holds most of the excess. */
    this.culprit = this.deepestWith(most);
    this.isInCulpritItself = most > 0 && this.culprit.slow.self - this.culprit.typical.self >= most;
    const least = limits.CauseShare * (leftOutExcess + excessOfPath(this.root));
    /** The excess in the paths that the choices drop, if that is most of the whole call's. */
    this.leftOutExcess = leftOutExcess >= least ? Math.max(0, leftOutExcess) : 0;
  }

  /**
   * @param {CallPath} parent
   * @param {number} fn
   */
  childOf(parent, fn) {
    const known = parent.children.get(fn);
    if (known) return known;
    const made = emptyCallPath(parent, fn);
    parent.children.set(fn, made);
    this.paths.push(made);
    return made;
  }

  /**
   * A path starts at the outermost call of the timed function, and below a phase at the thread's
   * root. Past the limit on contexts it may lack the function, and is then taken whole.
   * @param {Profile} profile
   * @param {number} row
   */
  pathOfRow({ fates }, row) {
    const { parent, fn } = recording.contexts;
    const upwards = [];
    for (let i = contextOfRow(row); i >= 0; i = parent[i])
      if (fates[i] === KEPT) upwards.push(fn[i]);
    const downwards = upwards.reverse();
    const steps = downwards.slice(downwards.indexOf(this.timing.fn) + 1);
    return steps.reduce((path, callee) => this.childOf(path, callee), this.root);
  }

  /**
   * @param {Profile} profile
   * @param {Side} side
   * @param {RowTimes} call
   * @returns {number} The time in the paths that the choices drop.
   */
  addCall(profile, side, { duration, times }) {
    let [unseen, leftOut] = [duration, 0];
    for (const [row, self, wait, estimated] of times) {
      unseen -= self;
      if (dropsRow(profile, row)) {
        leftOut += self;
        continue;
      }
      const path = this.pathOfRow(profile, row);
      // No thread waits while a coroutine is suspended.
      const at = recording.rows?.await[row] ?? -1;
      if (at >= 0) {
        this.childOf(path, at)[side].self += self;
        continue;
      }
      const time = path[side];
      time.self += self;
      time.wait += wait;
      time.estimated += estimated;
    }
    if (unseen > 0) this.childOf(this.root, recording.unseen)[side].self = unseen;
    return leftOut;
  }

  /**
   * @param {Side} side
   * @param {number} looks Each path has its share of them.
   */
  sumPaths(side, looks) {
    for (const { parent, [side]: time } of [...this.paths].reverse()) {
      time.inclusive += time.self;
      if (!parent) continue;
      parent[side].inclusive += time.inclusive;
      parent[side].wait += time.wait;
      parent[side].estimated += time.estimated;
    }
    for (const { [side]: time } of this.paths.slice(1)) {
      time.isRough =
        time.estimated > Math.floor(time.inclusive / 2) &&
        (looks * time.estimated) / this.root[side].estimated < limits.FewLooks;
    }
  }

  /** @param {number} excess */
  deepestWith(excess) {
    let path = this.root;
    while (excess > 0) {
      const [worst] = [...path.children.values()].sort(
        (a, b) => excessOfPath(b) - excessOfPath(a) || a.fn - b.fn,
      );
      if (!worst || excessOfPath(worst) < excess) break;
      path = worst;
    }
    return path;
  }
}
