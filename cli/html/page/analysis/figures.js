// Amounts and the evidence for their times, as in cli/model/Figures.h. A table keeps them in flat
// arrays, since a profile may have millions.
/** @import { Count, Metric } from "../base/data.js" */
import { metrics } from "../base/data.js";
import { limits } from "./wording.js";

/** The last two are the calls again, as halves that a double never rounds. */
const FIELD_NAMES = [
  ...metrics.map(({ name }) => name),
  ...[
    "takenOffNs",
    "probeNs",
    "estimatedNs",
    "looks",
    "dividedNs",
    "samples",
    "sampledNs",
    "callsMade",
    "lacksCalls",
  ],
  ...["callsHigh", "callsLow"],
];
/** The position of each of a row's numbers. */
export const FIELD = Object.fromEntries(FIELD_NAMES.map((name, position) => [name, position]));
const FIELDS = FIELD_NAMES.length;
const HALF_BITS = 32n;

/** The positions of the metrics that have rules of their own, or -1 where the dumps lack one. */
export const [CALLS, WALL, CPU, WAIT, BLOCKING, NO_CORE, WORK, ALLOCS, LIVE] = [
  "calls",
  "wall",
  "cpu",
  "wait",
  "blocking",
  "no-core",
  "work",
  "allocs",
  "live-bytes",
].map((wanted) => metrics.findIndex(({ name }) => name === wanted));

/** The positions of the metrics that samples give to lines. */
export const TIMES = [WALL, CPU, WAIT, NO_CORE].filter((index) => index >= 0);

/** @typedef {"self" | "inclusive"} Form */

/**
 * @param {Count} count
 * @returns {[high: number, low: number]}
 */
export function halvesOf(count) {
  if (typeof count === "number") return [0, count];
  return [Number(BigInt(count) >> HALF_BITS), Number(BigInt(count) % (1n << HALF_BITS))];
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
   * @param {Form} form
   * @param {number} row
   * @param {number} field
   * @param {number} amount
   */
  addTo(form, row, field, amount) {
    this[form][row * FIELDS + field] += amount;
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
   * @param {number} row
   * @param {FigureTable} from
   * @param {number} fromRow
   */
  add(row, from, fromRow) {
    this.addSelf(row, from, fromRow);
    this.addInclusive(row, from, fromRow);
  }

  /**
   * Keeps each of a row's inclusive times between its self time and that of a whole.
   * @param {number} row
   * @param {Figures} whole
   */
  boundTimes(row, whole) {
    for (const field of TIMES) {
      const at = row * FIELDS + field;
      const most = whole.table.get("inclusive", whole.row, field);
      this.inclusive[at] = Math.max(Math.min(this.inclusive[at], most), this.self[at]);
    }
  }

  /**
   * Calls, or hits for a line.
   * @param {number} row
   * @param {Form} form
   */
  callsOf(row, form = "self") {
    const high = BigInt(this.get(form, row, FIELD.callsHigh));
    return (high << HALF_BITS) + BigInt(this.get(form, row, FIELD.callsLow));
  }

  /**
   * Whether some of the row's calls were counted on an unknown path.
   * @param {number} row
   * @param {Form} form
   */
  lacksCalls(row, form = "self") {
    return this.get(form, row, FIELD.lacksCalls) > 0;
  }

  /**
   * Whether a row of samples or lines has any samples, work or calls that a line made.
   * @param {Form} form
   * @param {number} row
   */
  wasSeen(form, row) {
    return [FIELD.samples, FIELD.callsMade, WORK].some(
      (field) => field >= 0 && this.get(form, row, field) > 0,
    );
  }

  /**
   * The time with probe cost.
   * @param {Form} form
   * @param {number} row
   */
  rawNs(form, row) {
    return this.get(form, row, WALL) + this.get(form, row, FIELD.takenOffNs);
  }

  /**
   * Whether the time rests on few ticks or samples, or is mostly probe cost.
   * @param {Form} form
   * @param {number} row
   */
  isRough(form, row) {
    const at = (/** @type {number} */ field) => this.get(form, row, field);
    const raw = this.rawNs(form, row);
    return (
      (at(FIELD.looks) < limits.FewLooks && 2 * at(FIELD.estimatedNs) > raw) ||
      (at(FIELD.samples) < limits.FewLooks && 2 * at(FIELD.dividedNs) > raw) ||
      2 * (at(FIELD.probeNs) + limits.FastProbeNs * this.get("self", row, CALLS)) > raw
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
