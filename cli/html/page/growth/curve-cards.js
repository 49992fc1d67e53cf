// The cards with a chart: one for each suspect, or one for the whole run if there is none.
/** @import { GrowthRow, Suspicion } from "./growth-data.js" */
/** @import { Series } from "./log-chart.js" */
import { functions, metrics } from "../base/data.js";
import { appendAll, card, element, figureList } from "../base/dom.js";
import { formatShare, nounOf } from "../base/units.js";
import { atLargest, formatSize, growth } from "./growth-data.js";
import { logChart } from "./log-chart.js";

const largestSize = atLargest(growth.sizes);

/**
 * @param {string} kind
 * @param {string} title
 * @param {number[]} values
 * @returns {Series}
 */
function measuredSeries(kind, title, values) {
  return { kind, title, isMeasured: true, points: values.map((v, i) => [growth.sizes[i], v]) };
}

const totalSeries = measuredSeries("total", `all ${nounOf(metrics[0])}`, growth.total);

/**
 * How the values would go on from the first, if they were proportional to the size.
 * @param {number[]} values
 * @returns {Series}
 */
function linearSeries(values) {
  const first = values.findIndex((value) => value > 0);
  const sizes = [growth.sizes[first], largestSize];
  const points = sizes.map(
    (size) => /** @type {[number, number]} */ ([size, (values[first] * size) / sizes[0]]),
  );
  return { kind: "linear", title: "in step with the size", points };
}

/**
 * @param {string} description
 * @param {Series[]} series
 */
function chartWithKey(description, series) {
  const keys = series
    .filter(({ title }) => title)
    .map(({ kind, title }) => element("span", {}, element("i", { class: kind }), title));
  return [logChart(description, series), element("p", { class: "chart-key" }, ...keys)];
}

/**
 * @param {GrowthRow} row
 * @param {Suspicion} suspicion
 */
export function suspectCard({ fn, values, exponent = 0 }, suspicion) {
  const { label, name = label } = functions[fn];
  const { place, path, halfSize, outlook, forecast } = suspicion;
  const ahead = (/** @type {string} */ kind, /** @type {1 | 2} */ column, title = "") =>
    /** @type {Series} */ ({ kind, title, points: forecast.map((at) => [at[0], at[column]]) });
  const series = [
    totalSeries,
    measuredSeries("suspect", "this function", values),
    linearSeries(values),
    ...(forecast.length ? [ahead("total ahead", 2), ahead("suspect ahead", 1, "forecast")] : []),
  ];
  const steps = path.flatMap((step, i) => [
    i ? " › " : "",
    element("bdi", {}, functions[step].label),
  ]);
  return element(
    "section",
    { "aria-label": label },
    element(
      "h2",
      { class: "name", title: name },
      label,
      " ",
      element("span", { class: "dim" }, place),
    ),
    appendAll(element("p", { class: "name identity" }), steps),
    figureList(
      [
        ["Exponent", exponent.toFixed(2)],
        [
          `Share at ${formatSize(largestSize)}`,
          formatShare(atLargest(values), atLargest(growth.total)),
        ],
        ["Half of the run from", halfSize ? formatSize(halfSize) : "never"],
      ],
      { class: "figures" },
    ),
    ...chartWithKey(`${label} and the total, against the size. ${outlook}`, series),
    element("p", { class: "note" }, outlook),
  );
}

export function totalCard() {
  const series = [totalSeries, linearSeries(growth.total)];
  return card("The whole run", ...chartWithKey("The total against the size", series));
}
