// The profile as Page.cpp writes it. Times are nanoseconds. The self, inclusive, external and total
// amounts of functions, contexts, edges and lines are those of the ranking metric.

/** @typedef {number | string} Count Digits in a string where a double would round them. */

/** @typedef {{name: string, heading: string, unit: "count" | "nanoseconds" | "bytes"}} Metric */

/**
 * @typedef {object} Figures
 * @property {number} self
 * @property {number} inclusive
 * @property {Record<string, number>} [others] The self amounts of `otherMetrics`, by name.
 * @property {number} rough Bit 0 if self time rests on few ticks or is mostly probe cost; bit 1 if
 *   inclusive time does.
 */

/**
 * @typedef {Figures & FunctionFields} FunctionRow
 * @typedef {object} FunctionFields
 * @property {string} name
 * @property {string} label The name, shortened.
 * @property {string} symbol
 * @property {number} file An index into the files, or -1.
 * @property {number} line
 * @property {"function" | "external" | "inlined" | "library"} kind
 * @property {string} [place] What tells it from a function with the same label, file name and line.
 * @property {string} [module] The path of a library function's module.
 * @property {Count} calls
 * @property {number} external
 * @property {[number, number]} [excerpt] Its first and last line to show.
 */

/**
 * The call tree as columns, parents first.
 * @typedef {object} Contexts
 * @property {number[]} parent -1 at a root.
 * @property {number[]} fn
 * @property {Count[]} calls
 * @property {number[]} self
 * @property {number[]} rough
 * @property {Record<string, number[]>} others The self amounts of `otherMetrics`, by name.
 */

/** @typedef {Figures & {caller: number, callee: number, calls: Count}} Edge */
/** @typedef {[caller: number, callee: number, calls: Count, self: number, inclusive: number, rough: number]} PackedEdge */
/** @typedef {Figures & {fn: number, file: number, line: number, hits: Count}} LineRow */
/** @typedef {Figures & {line: number}} SampledLine Its amounts are always CPU time. */

/**
 * The sampled lines that one function has in one file.
 * @typedef {object} Listing
 * @property {number} fn -1 for an inlined function that has no row.
 * @property {string} label
 * @property {number} file
 * @property {SampledLine[]} lines
 */

/**
 * @typedef {object} SampledFunction
 * @property {number} fn
 * @property {string} rest Says how much of its time is not its lines' own work.
 * @property {Listing[]} listings Its own lines, then those of the functions inlined into it.
 */

/** @typedef {{path: string, problem: string, text: Record<number, string>}} SourceFile */
/** @typedef {{name: string, calls: Count, inclusive: number}} Subject */
/** @typedef {Subject & {depth: number, self: number, min: number, median: number, p99: number, max: number}} Phase */
/** @typedef {{name: string, value: Count}} Counter */
/** @typedef {{name: string, count: Count, wall: number, cpu: number, waited: number}} Thread */

/**
 * @typedef {object} Profile
 * @property {string} program
 * @property {string[]} facts
 * @property {string[]} warnings
 * @property {string[]} notes
 * @property {string} whyNoSamples
 * @property {number} roughBelow CPU time and waits that are shorter are rough, as the run was short.
 * @property {Metric[]} metrics Those that the dumps have, starting with the ranking metric.
 * @property {number} total The sum of all self amounts.
 * @property {number} unattributed
 * @property {FunctionRow[]} functions
 * @property {Contexts} contexts
 * @property {PackedEdge[]} edges The caller is -1 at a thread's root.
 * @property {LineRow[]} lines
 * @property {SampledFunction[]} sampled
 * @property {number[]} waits The functions that waited longest, if the ranking leaves that out.
 * @property {SourceFile[]} files
 * @property {Phase[]} phases Each is followed by those nested in it.
 * @property {Subject[]} subjects
 * @property {Counter[]} counters
 * @property {Thread[]} threads
 */

/** @type {Profile} */
export const profile = JSON.parse(document.getElementById("data")?.textContent ?? "");

/** The metric that orders rows and that shares refer to. */
export const [ranking] = profile.metrics;

/** The metrics that get columns of their own, beside the ranking one and calls. */
export const otherMetrics = profile.metrics.slice(1).filter(({ name }) => name !== "calls");

/**
 * A file's name without its folders, with the line if there is one.
 * @param {{file: number, line: number}} place
 */
export function shortPlace({ file, line }) {
  if (file < 0) return "";
  const { path } = profile.files[file];
  return path.slice(path.lastIndexOf("/") + 1) + (line ? `:${line}` : "");
}

/**
 * Inside rows come from samples, and have no calls.
 * @param {FunctionRow} fn
 */
export function isInside({ kind }) {
  return kind === "inlined" || kind === "library";
}

/**
 * The file name of a library function's module, or else the function's place in the source.
 * @param {FunctionRow} fn
 */
export function originOf(fn) {
  if (fn.module === undefined) return fn.place ?? shortPlace(fn);
  const file = fn.module.slice(fn.module.lastIndexOf("/") + 1);
  return fn.label.includes(file) ? "" : file;
}

/**
 * The calls to and from a function.
 * @param {number} index
 * @returns {Edge[]}
 */
export function edgesOf(index) {
  return profile.edges
    .filter((edge) => edge[0] === index || edge[1] === index)
    .map(([caller, callee, calls, self, inclusive, rough]) => ({
      caller,
      callee,
      calls,
      self,
      inclusive,
      rough,
    }));
}
