// What the dumps recorded, as Page.cpp writes it. Nothing is derived yet, so the page can
// make the profile of any choices as the command would. Times are nanoseconds, and -1 is no index.
/** @import { Count } from "../base/data.js" */
import { readData } from "../base/data.js";

/**
 * How a row's amount of a metric is computed, as in rt/abi/Metrics.h.
 * @typedef {object} Formula
 * @property {number} column An index into `columns`, as are `probeCost` and `minus`.
 * @property {number} probeCost
 * @property {number} limit An index into `metrics`, as is `less`.
 * @property {number} less
 * @property {number} minus
 */

/**
 * What was running at a sample.
 * @typedef {object} Stack
 * @property {number[]} inside The functions that are inside rows below the context, outermost first.
 * @property {[fn: number, line: number][]} levels The function whose code it is, then each that was
 *   inlined into the one before. A line is an index into `sampledLines`.
 * @property {boolean} isKernel The last inside function is the kernel.
 */

/**
 * One process, or several that the page does not tell apart.
 * @typedef {object} Process
 * @property {string[]} names All that a glob can match, the most telling first.
 * @property {string} id Such as `pid 81` or `rank 3`, which only its own text matches.
 * @property {number} count
 * @property {number} wall
 * @property {boolean} isSampled
 */

/**
 * @typedef {object} Thread
 * @property {string} name
 * @property {Count} count
 * @property {number} wall
 * @property {number} cpu
 * @property {number} waited The time in which it was ready to run and had no core.
 * @property {number} phaseWall
 */

/**
 * @typedef {object} PartSpread
 * @property {Count} calls
 * @property {number} min
 * @property {number} max
 * @property {[bucket: number, count: number][]} histogram
 */

/** @typedef {PartSpread & {index: number, inclusive: number}} PartPhase Its index is into `phases`. */

/**
 * How the time of one or more calls divides among rows.
 * @typedef {object} RowTimes
 * @property {number} duration
 * @property {number} looks How many looks at the thread the estimates rest on.
 * @property {[row: number, self: number, wait: number, estimated: number][]} times
 */

/**
 * When and where a slow call ran.
 * @typedef {object} Occasion
 * @property {Count} start It counts from the Unix epoch, as `end` does.
 * @property {Count} end
 * @property {number} [intoRun] How long its process had run at its start.
 * @property {boolean} isOpen
 * @property {number} pid It is 0 where it is unknown.
 * @property {number} tid
 * @property {string} thread
 * @property {string} subject
 * @property {number} within An index into `paths`.
 */

/** @typedef {RowTimes & Occasion} KeptCall */

/**
 * The calls of one timed function, or of one path of phases.
 * @typedef {object} CallHistory
 * @property {number} fn
 * @property {number} path An index into `paths`.
 * @property {PartSpread} ended It is empty for a phase, whose spread is in its PartPhase.
 * @property {KeptCall[]} slow
 * @property {(RowTimes & {bucket: number, calls: number})[]} typical Each is the sum of some calls,
 *   with the bucket of their mean.
 */

/**
 * Those of one key add up. `sample` is an index into the recording's.
 * @typedef {Record<"key" | "sample" | "row" | "callee" | "count" | "cpu", number[]>} PartSamples
 */

/**
 * What lies inside phases of a part's rows and samples. A row comes once for each of its paths.
 * @typedef {object} Shares
 * @property {number[]} rowSteps
 * @property {Count[][]} values
 * @property {number[]} rowPaths Indexes into `paths`, and -1 where the runtime did not keep the path.
 * @property {PartSamples} samples
 * @property {number[]} samplePaths
 * @property {boolean} areMissing The dump is too old to say what ran inside its phases.
 */

/**
 * What the threads recorded that no choice can tell apart.
 * @typedef {object} Part
 * @property {number} process
 * @property {string[]} names All that a glob can match.
 * @property {number[]} total One amount for each of `metrics`.
 * @property {Thread[]} threads
 * @property {number[]} rowSteps Each row's index into `rows`, less that of the one before.
 * @property {Count[][]} values A list for each of `columns`. It is empty if all are 0.
 * @property {PartSamples} samples
 * @property {Shares} shares
 * @property {CallHistory[]} histories
 * @property {PartPhase[]} phases Parents come first.
 * @property {{name: string, calls: Count, inclusive: number}[]} subjects
 * @property {{name: string, value: Count}[]} counters
 */

/** @typedef {{owner: number, file: number, line: number}} LinePlace The owner is a function. */

/**
 * @typedef {object} Recording
 * @property {string} program
 * @property {string} clocks
 * @property {boolean} isRaw
 * @property {string[]} warnings
 * @property {string[]} notes
 * @property {string[][]} fixedChoices Those that left data out of the page. Each has a sentence for
 *   each of `metrics`.
 * @property {number[]} whole The amount of each of `metrics` before any choice.
 * @property {Record<"thread" | "process", "id" | "name" | "none">} resolution What tells parts apart.
 * @property {string} whyNoSamples
 * @property {string} lineTablesAdvice
 * @property {boolean} severalThreadsWaited
 * @property {Record<"fewLooks" | "fastProbeNs" | "shortRunNs" | "sampleScale" | "idleShare" | "buckets" | "slowest", number>} limits
 * @property {string[]} columns
 * @property {Formula[]} formulas One for each of `metrics`.
 * @property {{parent: number[], fn: number[]}} contexts Parents come first.
 * @property {{parent: number[], context: number[], line: number[]} | null} rows It is null where
 *   there are no line probes, so that the rows are the contexts.
 * @property {LinePlace[]} lines
 * @property {(LinePlace & {host: number})[]} sampledLines The host has the owner's code.
 * @property {{context: number[], stack: number[]}} samples Those in the probes have no stack.
 * @property {Stack[]} stacks
 * @property {{parent: number, name: string}[]} phases
 * @property {{parent: number, name: string, phase: number}[]} paths The paths of phases that rows and
 *   calls name, parents first. Each has its index in `phases`.
 * @property {Process[]} processes
 * @property {Part[]} parts
 * @property {number} otherPaths The function that stands for the paths past the limit on contexts.
 * @property {number} hidden The function that takes what is hidden at a root.
 * @property {number} unseen The function that stands for the time in a call that was not seen.
 */

export const recording = /** @type {Recording} */ (readData("recording"));

/**
 * What no profiled function allocated has a record like a thread's, which stands for none.
 * @param {Thread} thread
 */
export function isRealThread({ count, wall }) {
  return BigInt(count) > 0 || wall > 0;
}

/** @param {number} row */
export function contextOfRow(row) {
  return recording.rows ? recording.rows.context[row] : row;
}
