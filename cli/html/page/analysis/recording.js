// What the dumps recorded, as Page.cpp writes it. Nothing is derived yet, so the page can
// make the profile of any choices as the command would. Times are nanoseconds, and -1 is no index.
/** @import { Count } from "../base/data.js" */
import { readData } from "../base/data.js";

/**
 * How a row's amount of a metric is computed, as in rt/abi/Metrics.h.
 * @typedef {object} Formula
 * @property {number} column An index into `columns`, as is `probeCost`.
 * @property {number} probeCost
 * @property {number} limit An index into `metrics`, as is `less`.
 * @property {number} less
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
 * @typedef {object} PartPhase
 * @property {number} index An index into `phases`.
 * @property {Count} calls
 * @property {number} inclusive
 * @property {number} min
 * @property {number} max
 * @property {[middle: number, count: number][]} histogram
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
 * @property {Record<"key" | "sample" | "row" | "callee" | "count" | "cpu", number[]>} samples Those
 *   of one key add up. `sample` is an index into the recording's.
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
 * @property {Record<"fewTicks" | "fastProbeNs" | "shortRunNs" | "sampleScale", number>} limits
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
 * @property {Process[]} processes
 * @property {Part[]} parts
 * @property {number} otherPaths The function that stands for the paths past the limit on contexts.
 * @property {number} hidden The function that takes what is hidden at a root.
 */

export const recording = /** @type {Recording} */ (readData("recording"));
