// Figures as people read them. They are rounded exactly as cli/support/Units.cpp rounds them.
/** @import { Count, Metric } from "./data.js" */
import { metricNamed } from "./data.js";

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
  const plural = noun.endsWith("s") ? "es" : "s";
  return `${formatCount(count)} ${noun}${BigInt(count) === 1n ? "" : plural}`;
}

/**
 * Like printf, this rounds an exact tie to the even digit, where toFixed would round it up.
 * @param {number} value Not negative.
 * @param {number} decimals
 */
export function withDecimals(value, decimals) {
  const isTie = (value * 2 ** (decimals + 1)) % 2 === 1;
  const below = Math.floor(value * 10 ** decimals);
  return (isTie && below % 2 === 0 ? below / 10 ** decimals : value).toFixed(decimals);
}

/**
 * Three significant digits and a unit.
 * @param {number} amount
 * @param {string[]} units The first is that of the amount, and each is 1,000 times the one before.
 */
function withUnit(amount, units) {
  let value = amount;
  for (const [i, unit] of units.entries()) {
    if (i > 0) value /= 1000;
    const decimals = Number(value < 9.995) + Number(value < 99.95);
    if (value < 999.5) return `${withDecimals(value, decimals)} ${unit}`;
  }
  return `${grouped.format(Math.floor(value))} ${units.at(-1)}`;
}

/** @param {number} ns */
export function formatTime(ns) {
  if (ns >= 999.5) return withUnit(ns / 1000, ["µs", "ms", "s"]);
  return `${withDecimals(ns, Number(ns < 9.95 && !Number.isInteger(ns)))} ns`;
}

/**
 * Three significant digits from 10,000 up.
 * @param {number} count
 */
export function formatRoundCount(count) {
  return count < 9999.5 ? grouped.format(count) : withUnit(count / 1000, ["k", "M", "G", "T"]);
}

/**
 * @param {number} bytes
 * @returns {string}
 */
function formatBytes(bytes) {
  if (bytes < 0) return (bytes <= -0.5 ? "-" : "") + formatBytes(-bytes);
  if (bytes < 999.5) return `${withDecimals(bytes, 0)} B`;
  return withUnit(bytes / 1000, ["kB", "MB", "GB", "TB"]);
}

/**
 * @param {number} amount A mean need not be whole. Only bytes may be negative.
 * @param {Metric} metric
 */
export function formatAmount(amount, { unit }) {
  if (unit === "nanoseconds") return formatTime(amount);
  if (unit === "bytes") return formatBytes(amount);
  if (amount < 10 && !Number.isInteger(amount)) return withDecimals(amount, 1);
  return grouped.format(Math.round(amount));
}

/**
 * An amount that stands alone, so that a count needs its noun.
 * @param {number} amount
 * @param {Metric} metric
 */
export function formatTotal(amount, metric) {
  const noun = amount === 1 ? metric.heading.replace(/s$/, "") : metric.heading;
  return formatAmount(amount, metric) + (metric.unit === "count" ? ` ${noun}` : "");
}

/**
 * @param {number} part
 * @param {number} whole The share is 0 unless this is above 0.
 */
export function formatShare(part, whole) {
  const percent = whole > 0 ? (100 * part) / whole : 0;
  return `${percent <= -0.05 ? "-" : ""}${withDecimals(Math.abs(percent), 1)}%`;
}

/**
 * What the metric measures, for use in a sentence.
 * @param {Metric} metric
 */
export function nounOf({ heading, unit }) {
  return unit === "bytes" ? `bytes ${heading}` : heading;
}

/** @param {Metric} metric */
export function titleOf({ name, heading }) {
  if (name === "wall" && metricNamed("cpu")) return "Wall";
  return heading === "cpu" ? "CPU" : heading[0].toUpperCase() + heading.slice(1);
}
