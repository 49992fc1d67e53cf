// Draws amounts against sizes on logarithmic axes, where a power law is a straight line whose slope
// is its exponent.
import { metrics } from "../base/data.js";
import { formatAmount, formatRoundCount } from "../base/units.js";
import { formatSize } from "./growth-data.js";

/**
 * @typedef {object} Series
 * @property {string} kind Its class in the style sheet.
 * @property {string} title
 * @property {[size: number, amount: number][]} points An amount of 0 has no place, and is left out.
 * @property {boolean} [isMeasured] Its points are marked.
 */

const CHART = { width: 520, height: 280, left: 58, right: 30, top: 10, bottom: 40 };
const MOST_TICKS = 6;

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/**
 * Round numbers between two others: 1, 2 and 5 times the powers of ten, or only some of the powers.
 * @param {number} low
 * @param {number} high
 */
function ticksBetween(low, high) {
  const first = Math.floor(Math.log10(low));
  const decades = Array.from({ length: Math.ceil(Math.log10(high)) - first + 1 }, (_, i) => i);
  const ticksAt = (/** @type {number[]} */ digits) =>
    decades
      .flatMap((i) => digits.map((digit) => Number(`${digit}e${first + i}`)))
      .filter((tick) => low <= tick && tick <= high);
  const fine = ticksAt([1, 2, 5]);
  if (fine.length <= MOST_TICKS) return fine;
  const coarse = ticksAt([1]);
  return coarse.filter((_, i) => i % Math.ceil(coarse.length / MOST_TICKS) === 0);
}

/**
 * An axis that holds all of `values` with some room, from the coordinate `start` to `end`.
 * @param {number[]} values
 * @param {number} start
 * @param {number} end
 */
function logAxis(values, start, end) {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  // The ends lie at least a factor of 2.5 apart, so that there is a tick between them.
  const room = Math.max((most / least) ** 0.04, Math.sqrt((2.5 * least) / most));
  const [low, high] = [least / room, most * room];
  return {
    ticks: ticksBetween(low, high),
    at: (/** @type {number} */ value) =>
      start + ((end - start) * Math.log(value / low)) / Math.log(high / low),
  };
}

/** @param {number} count */
const countTick = (count) =>
  count < 1 ? formatSize(count) : formatRoundCount(count).replace(/\.0+ /, " ");

/** @param {number} amount */
const amountTick = (amount) =>
  metrics[0].unit === "count" ? countTick(amount) : formatAmount(amount, metrics[0]);

/**
 * @param {string} description For those who cannot see it.
 * @param {Series[]} allSeries
 */
export function logChart(description, allSeries) {
  const { width, height, left, right, top, bottom } = CHART;
  const drawn = allSeries.map((series) => ({
    ...series,
    points: series.points.filter(([, amount]) => amount > 0),
  }));
  const column = (/** @type {number} */ i) =>
    drawn.flatMap(({ points }) => points.map((p) => p[i]));
  const x = logAxis(column(0), left, width - right);
  const y = logAxis(column(1), height - bottom, top);
  const chart = shape("svg", {
    class: "chart",
    viewBox: `0 0 ${width} ${height}`,
    role: "img",
    "aria-label": description,
  });

  for (const tick of x.ticks) {
    const at = x.at(tick);
    chart.append(
      shape("line", { x1: at, x2: at, y1: top, y2: height - bottom }),
      shape("text", { x: at, y: height - bottom + 16, class: "size" }, countTick(tick)),
    );
  }
  for (const tick of y.ticks) {
    const at = y.at(tick);
    chart.append(
      shape("line", { x1: left, x2: width - right, y1: at, y2: at }),
      shape("text", { x: left - 6, y: at + 4, class: "amount" }, amountTick(tick)),
    );
  }
  chart.append(shape("text", { x: (left + width - right) / 2, y: height - 4 }, "size of input"));

  for (const { kind, title, points, isMeasured } of drawn) {
    const corners = points.map(([size, amount]) => `${x.at(size)},${y.at(amount)}`);
    const group = shape("g", { class: kind }, shape("polyline", { points: corners.join(" ") }));
    for (const [size, amount] of isMeasured ? points : []) {
      const text = `${title}: ${formatAmount(amount, metrics[0])} at size ${formatSize(size)}`;
      group.append(
        shape("circle", { cx: x.at(size), cy: y.at(amount), r: 4 }, shape("title", {}, text)),
      );
    }
    chart.append(group);
  }
  return chart;
}
