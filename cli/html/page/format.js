/** @import { Count, Times } from "./data.js" */

const grouped = new Intl.NumberFormat("en-US");

/** @param {Count | bigint} count */
export function formatCount(count) {
  return grouped.format(BigInt(count));
}

/**
 * @param {Count | bigint} count
 * @param {string} noun
 */
export function countOf(count, noun) {
  return `${formatCount(count)} ${noun}${BigInt(count) === 1n ? "" : "s"}`;
}

/**
 * Three significant digits and a unit.
 * @param {number} nanoseconds
 */
export function formatTime(nanoseconds) {
  if (nanoseconds < 999.5) return `${Math.round(nanoseconds)} ns`;
  let value = nanoseconds;
  for (const unit of ["µs", "ms", "s"]) {
    value /= 1000;
    if (value < 999.5) return `${value.toPrecision(3)} ${unit}`;
  }
  return `${grouped.format(Math.round(value))} s`;
}

/**
 * @param {number} part
 * @param {number} whole
 */
export function formatShare(part, whole) {
  return `${(whole > 0 ? (100 * part) / whole : 0).toFixed(1)}%`;
}

/**
 * A measured time, with a ~ if it is rough, and its share if a whole is given.
 * @param {Times} times
 * @param {"self" | "inclusive"} which
 * @param {number} [whole]
 */
export function formatMeasured(times, which, whole) {
  const mark = times.rough & (which === "self" ? 1 : 2) ? "~" : "";
  const share = whole === undefined ? "" : ` (${formatShare(times[which], whole)})`;
  return mark + formatTime(times[which]) + share;
}

/**
 * Where a qualified name may be cut: at 0, and after each `::` outside brackets.
 * Its end says more than its namespaces do, so they go first when room is short.
 * @param {string} name
 */
export function scopeStarts(name) {
  const starts = [0];
  let depth = 0;
  for (const { 0: token, index } of name.matchAll(/::|[<>()]/g)) {
    if (token !== "::") depth += "<(".includes(token) ? 1 : -1;
    else if (depth === 0) starts.push(index + 2);
    if (depth < 0) break;
  }
  return starts;
}
