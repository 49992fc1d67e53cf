// The data that every page holds, as PageNames.cpp writes it.

/** @typedef {number | string} Count Digits in a string where a double would round them. */

/**
 * @typedef {object} Metric
 * @property {string} name
 * @property {string} heading
 * @property {"count" | "nanoseconds" | "bytes"} unit
 * @property {boolean} hasInclusiveForm
 * @property {boolean} isThreadTime It divides a thread's own time, so ticks and probe cost bear on it.
 * @property {boolean} isOfHeap
 * @property {boolean} isCountedInRows No clock or sample bears on it.
 * @property {number} index Its position in `metrics`, and in every list of amounts.
 */

/**
 * @typedef {object} FunctionInfo
 * @property {string} label The name, shortened.
 * @property {string} [name] The full name, if it is not the label.
 * @property {string} [symbol] The symbol, if it is not the full name.
 * @property {number} file An index into `files`, or -1.
 * @property {number} line
 * @property {"function" | "external" | "inlined" | "library"} kind
 * @property {string} [place] What tells it from a function with the same label, file name and line.
 * @property {string} [module] The path of a library function's module.
 * @property {boolean} [hasBriefPath] Only samples give it the time of some of its calls.
 * @property {boolean} [folds] It was inlined from a system header, and counts for the calling line.
 * @property {boolean} [isOwn] It is a library function in the executable of a program without probes.
 * @property {boolean} [isUnknownPath] Below it, probes count the calls that have no path.
 * @property {boolean} [isAwait] It is a co_await, and only ever a part of a slow or typical call.
 * @property {boolean} [isDynamic] `dwell_site_for` made it.
 * @property {boolean} [waitsForLock] It is an external that takes a mutex or a read-write lock.
 * @property {boolean} [waitsForWork] It is an external in which a thread waits to be given work.
 * @property {number} [lastLine] The end of its definition, if the page holds its source.
 */

/** @typedef {{path: string, problem: string, text: Record<number, string>}} SourceFile */

/**
 * Parses the data element with this id.
 * @param {string} id
 * @returns {unknown}
 */
export function readData(id) {
  return JSON.parse(document.getElementById(id)?.textContent ?? "");
}

/**
 * @typedef {object} Names
 * @property {Metric[]} metrics
 * @property {FunctionInfo[]} functions
 * @property {SourceFile[]} files
 * @property {Record<string, string[] | undefined>} openingSettings Those of the command line.
 */

export const { metrics, functions, files, openingSettings } = /** @type {Names} */ (
  readData("names")
);

/** Some code was built with --dwell-count=functions. */
export const hasUnknownPaths = functions.some(({ isUnknownPath }) => isUnknownPath);

/** @param {string} name */
export function metricNamed(name) {
  return metrics.find((metric) => metric.name === name);
}

/** It ranks rows and sizes frames unless the address names another. */
export const openingMetric = metricNamed(openingSettings.metric?.[0] ?? "") ?? metrics[0];

/**
 * A file's name without its folders, with the line if there is one.
 * @param {{file: number, line: number}} place
 */
export function shortPlace({ file, line }) {
  if (file < 0) return "";
  const { path } = files[file];
  return path.slice(path.lastIndexOf("/") + 1) + (line ? `:${line}` : "");
}

/**
 * Inside rows come from samples or the work of lines, and have no calls.
 * @param {FunctionInfo} fn
 */
export function isInside({ kind }) {
  return kind === "inlined" || kind === "library";
}

/**
 * The kind that a function's tag and colour tell.
 * @param {FunctionInfo} fn
 */
export function shownKind({ kind, isOwn }) {
  return isOwn ? "function" : kind;
}

/**
 * The file name of a library function's module, or else the function's place in the source.
 * @param {FunctionInfo} fn
 */
export function originOf(fn) {
  if (fn.module === undefined || (fn.isOwn && fn.line)) return fn.place ?? shortPlace(fn);
  const file = fn.module.slice(fn.module.lastIndexOf("/") + 1);
  return fn.label.includes(file) ? "" : file;
}
