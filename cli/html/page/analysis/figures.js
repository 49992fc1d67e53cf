// Amounts and the evidence for their times, as in cli/model/Figures.h. A table keeps them in flat
// arrays, since a profile may have millions.
/** @import { Count, Metric } from "../base/data.js" */
import { metrics } from "../base/data.js";
import { recording } from "./recording.js";

/** The positions of a row's numbers that follow its amount of each metric. */
export const FIELD = {
  rawNs: metrics.length,
  probeNs: metrics.length + 1,
  estimatedNs: metrics.length + 2,
  looks: metrics.length + 3,
  dividedNs: metrics.length + 4,
  samples: metrics.length + 5,
  /** The calls again, as two halves that a double never rounds. */
  callsHigh: metrics.length + 6,
  callsLow: metrics.length + 7,
};
export const FIELDS = metrics.length + 8;
const HALF_BITS = 32n;

/** The positions of the metrics that have rules of their own, or -1 where the dumps lack one. */
export const [CALLS, WALL, CPU, WAIT, BLOCKING, NO_CORE, ALLOCS, LIVE] = [
  "calls",
  "wall",
  "cpu",
  "wait",
  "blocking",
  "no-core",
  "allocs",
  "live-bytes",
].map((wanted) => metrics.findIndex(({ name }) => name === wanted));

/** @typedef {"self" | "inclusive"} Form */

/**
 * @param {Count} count
 * @returns {[high: number, low: number]}
 */
export function halvesOf(count) {
  if (typeof count === "number") return [0, count];
  return [Number(BigInt(count) >> HALF_BITS), Number(BigInt(count) % (1n << HALF_BITS))];
}

/**
 * @param {number} high
 * @param {number} low
 */
export function joinHalves(high, low) {
  return (BigInt(high) << HALF_BITS) + BigInt(low);
}

export class FigureTable {
  /** @param {number} size */
  constructor(size) {
    this.self = new Float64Array(size * FIELDS);
    this.inclusive = new Float64Array(size * FIELDS);
  }

  /**
   * @param {Form} form
   * @param {number} row
   * @param {number} field
   */
  get(form, row, field) {
    return this[form][row * FIELDS + field];
  }

  /**
   * Adds to a row's self and inclusive numbers alike.
   * @param {number} row
   * @param {number} field
   * @param {number} amount
   */
  addOwn(row, field, amount) {
    this.self[row * FIELDS + field] += amount;
    this.inclusive[row * FIELDS + field] += amount;
  }

  /**
   * @param {number} row
   * @param {number} field
   * @param {number} amount
   */
  addSelfOnly(row, field, amount) {
    this.self[row * FIELDS + field] += amount;
  }

  /**
   * @param {number} row
   * @param {FigureTable} from
   * @param {number} fromRow
   */
  addSelf(row, from, fromRow) {
    addFields(this.self, row, from.self, fromRow);
  }

  /**
   * @param {number} row
   * @param {FigureTable} from
   * @param {number} fromRow
   */
  addInclusive(row, from, fromRow) {
    addFields(this.inclusive, row, from.inclusive, fromRow);
  }

  /**
   * Calls, or hits for a line.
   * @param {number} row
   * @param {Form} form
   */
  callsOf(row, form = "self") {
    return joinHalves(this.get(form, row, FIELD.callsHigh), this.get(form, row, FIELD.callsLow));
  }

  /**
   * Whether the time rests on few ticks or samples, or is mostly probe cost.
   * @param {Form} form
   * @param {number} row
   */
  isRough(form, row) {
    const { fewLooks, fastProbeNs } = recording.limits;
    const at = (/** @type {number} */ field) => this.get(form, row, field);
    const half = Math.floor(at(FIELD.rawNs) / 2);
    return (
      (at(FIELD.looks) < fewLooks && at(FIELD.estimatedNs) > half) ||
      (at(FIELD.samples) < fewLooks && at(FIELD.dividedNs) > half) ||
      2 * (at(FIELD.probeNs) + fastProbeNs * this.get("self", row, CALLS)) > at(FIELD.rawNs)
    );
  }
}

/**
 * @param {Float64Array} to
 * @param {number} toRow
 * @param {Float64Array} from
 * @param {number} fromRow
 */
function addFields(to, toRow, from, fromRow) {
  for (let i = 0; i < FIELDS; i++) to[toRow * FIELDS + i] += from[fromRow * FIELDS + i];
}

/**
 * One row of a table.
 * @typedef {object} Figures
 * @property {FigureTable} table
 * @property {number} row
 * @property {number} [fn] The function whose figures they are, if its doubts apply to them.
 */

/**
 * @param {Figures} figures
 * @param {Form} form
 * @param {Metric} metric
 */
export function amountOf({ table, row }, form, metric) {
  return table.get(form, row, metric.index);
}
