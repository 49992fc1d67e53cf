// Adds up the time of the lines that samples found running or making a call, and their work, in the
// chosen paths, as cli/analysis/SampledLines.cpp does.
/** @import { Figures } from "./figures.js" */
/** @import { Line } from "./lines.js" */
/** @import { Profile } from "./profile.js" */
import { functions, isInside } from "../base/data.js";
import { sharesOfCalls } from "./call-shares.js";
import { FIELD, FigureTable, NO_CORE, WAIT, WALL } from "./figures.js";
import { FIRST, NESTED, recording } from "./recording.js";

/** @typedef {Figures & {turn: number}} Sum It last gained time in that turn. */

/**
 * A line's self time holds that of the functions which are folded into it. Its number is 0 for code
 * that belongs to no one line.
 * @typedef {object} Calling
 * @property {number} host The function that has the owner's code.
 * @property {Map<number, Sum>} callees The parts of its inclusive time that lie in the functions
 *   which it called or which were inlined on it.
 * @property {Map<number, Sum>} reached The same for the profiled functions that it called, itself
 *   or through folded ones.
 * @property {number} [place] That of one of its calls to profiled functions.
 * @property {boolean} [hasSeveralCalls]
 * @property {boolean} [recurs]
 */
/** @typedef {Line & Sum & Calling} SampledLine */

class LineSums {
  /** @param {Profile} profile */
  constructor(profile) {
    this.profile = profile;
    const table = new FigureTable(recording.sampledLines.length);
    /** @type {SampledLine[]} */
    this.lines = recording.sampledLines.map(([host, owner, file, line], row) => {
      return {
        host,
        owner,
        file,
        line,
        table,
        row,
        turn: 0,
        callees: new Map(),
        reached: new Map(),
      };
    });
    /** Each sample is a turn, in which a line gains time once however often it is on the stack. */
    this.turn = 0;
  }

  /**
   * The lines of a sample that the choices leave, innermost first.
   * @param {Record<"context" | "stack" | "above", number[]>} samples
   * @param {number} row
   * @param {number} [root] The function of an inside row that Focus has made the sample's root.
   */
  stackOf({ context, stack, above }, row, root) {
    const { profile } = this;
    const lines = [];
    for (let node = stack[row]; node >= 0; node = recording.stacks.parent[node])
      lines.push(this.lines[recording.stacks.line[node]]);
    if (profile.drops(recording.contexts.parent[context[row]])) lines.length -= above[row];
    if (root !== undefined) {
      const at = lines.findLastIndex(({ owner }) => owner === root);
      lines.length = 1 + lines.findIndex(({ owner, host }, i) => i >= at && owner === host);
    }
    const { hidden } = profile;
    return hidden.size
      ? lines.filter(({ owner, host }) => !hidden.has(owner) && !hidden.has(host))
      : lines;
  }

  /**
   * @param {Map<number, Sum>} sums
   * @param {number} callee
   * @param {Figures} time
   */
  addCall(sums, callee, time) {
    if (callee < 0) return;
    let sum = sums.get(callee);
    if (!sum) sums.set(callee, (sum = { table: new FigureTable(1), row: 0, turn: 0 }));
    if (sum.turn !== this.turn) sum.table.addInclusive(0, time.table, time.row);
    sum.turn = this.turn;
  }

  /**
   * @param {SampledLine[]} stack
   * @param {number} callee The function that the first line called, or -1.
   * @param {Figures} time
   * @param {boolean} isCounted The lines have this time already, though their callees do not.
   */
  addInclusive(stack, callee, time, isCounted) {
    this.turn++;
    let profiled = callee;
    for (const line of stack) {
      if (line.turn !== this.turn && !isCounted)
        line.table.addInclusive(line.row, time.table, time.row);
      line.turn = this.turn;
      this.addCall(line.callees, callee, time);
      callee = line.owner;
      if (functions[callee].folds) continue;
      this.addCall(line.reached, profiled, time);
      profiled = isInside(functions[callee]) ? -1 : callee;
    }
  }

  /**
   * Inside rows leave the time without a core to their context, so only the lines of profiled
   * functions have it. It is no part of their evidence.
   * @param {SampledLine[]} stack
   * @param {number} ns
   */
  addNoCore(stack, ns) {
    for (const { table, row } of new Set(stack.filter(({ host }) => !isInside(functions[host])))) {
      for (const field of [WALL, WAIT, NO_CORE]) table.addTo("inclusive", row, field, ns);
      table.addTo("inclusive", row, FIELD.takenOffNs, -ns);
    }
  }

  addRunning() {
    const { profile } = this;
    const table = profile.sampled;
    for (const row of profile.samples) {
      const node = profile.ownerOfSamples(row);
      const root =
        node === recording.samples.context[row] ? undefined : recording.contexts.fn[node];
      const stack = this.stackOf(recording.samples, row, root);
      const listed = stack.findIndex(({ owner }) => !functions[owner].folds);
      for (const line of new Set(stack.slice(0, listed + 1)))
        line.table.addSelf(line.row, table, row);
      this.addInclusive(stack, -1, { table, row }, false);
      const noCore = Math.floor(profile.noCoreRates[row] * table.get("self", row, WALL));
      if (noCore && root === undefined) this.addNoCore(stack, noCore);
    }
  }

  addCalling() {
    const { callSamples, contexts } = recording;
    const table = sharesOfCalls(this.profile);
    callSamples.place.forEach((place, row) => {
      if (table.get("inclusive", row, WALL) === 0) return;
      const [callee, role] = [contexts.fn[callSamples.callee[row]], callSamples.role[row]];
      const stack = this.stackOf(callSamples, row);
      const shown = this.profile.hidden.has(callee) ? -1 : callee;
      this.addInclusive(stack, shown, { table, row }, role === NESTED);
      for (const line of stack) {
        line.hasSeveralCalls ||= place !== (line.place ??= place);
        line.recurs ||= role !== FIRST;
      }
    });
  }
}

/**
 * Two calls on one line of a recursive function can be on the stack together, and their samples do
 * not tell. So a line's time is kept within that of its function.
 * @param {Profile} profile
 * @returns {SampledLine[]}
 */
export function sumSampledLines(profile) {
  const sums = new LineSums(profile);
  sums.addRunning();
  sums.addCalling();
  const lines = sums.lines.filter(
    ({ line, table, row }) => line >= 0 && table.wasSeen("inclusive", row),
  );
  for (const line of lines) {
    // Under Focus, a host may have lines only for what was inlined into it.
    if (profile.isUsed[line.host] && !isInside(functions[line.host]))
      line.table.boundTimes(line.row, profile.functionAt(line.host));
    for (const { table } of [...line.callees.values(), ...line.reached.values()])
      table.boundTimes(0, line);
  }
  return lines;
}

/**
 * Joins the lines of one function that are at one place. A function that was inlined into several
 * others has a line once for each.
 * @param {SampledLine[]} lines
 */
export function joinLines(lines) {
  /** @type {(sum: Figures | undefined, part: Sum) => Sum} */
  const added = (sum, part) => {
    const table = sum?.table ?? new FigureTable(1);
    table.add(0, part.table, part.row);
    return { table, row: 0, turn: 0 };
  };
  /** @type {Map<string, SampledLine>} */
  const joined = new Map();
  for (const line of lines) {
    const key = `${line.file} ${line.line}`;
    const callees = joined.get(key)?.callees ?? new Map();
    for (const [callee, part] of line.callees)
      callees.set(callee, added(callees.get(callee), part));
    joined.set(key, { ...line, ...added(joined.get(key), line), callees });
  }
  return [...joined.values()];
}

/**
 * The lines on which one function calls another, each with the time of those calls.
 * @param {SampledLine[]} lines
 * @param {{caller: number, callee: number}} edge
 */
export function callingLines(lines, { caller, callee }) {
  const isRow = isInside(functions[callee]);
  return joinLines(
    lines.flatMap((line) => {
      const isCallers = line.line > 0 && (isRow ? line.owner : line.host) === caller;
      const time = isCallers && (isRow ? line.callees : line.reached).get(callee);
      return time ? { ...line, ...time, callees: new Map() } : [];
    }),
  );
}
