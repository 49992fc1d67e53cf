// The figures of a profile, as Page.cpp writes them. Times are nanoseconds, and -1 is no index.
/** @import { Count } from "../base/data.js" */
import { readData } from "../base/data.js";

/** The roles of call samples, which rt/abi/DumpFormat.h describes. */
export const [FIRST, NESTED, RECURSIVE] = [0, 1, 2];

/**
 * One process, or several that the page does not tell apart.
 * @typedef {object} Process
 * @property {string[]} names All that a glob can match, the most telling first.
 * @property {string[]} ids Such as `app (pid 81)` and `pid 81`, which only their own text matches.
 * @property {number} count
 * @property {number} wall
 * @property {boolean} isSampled
 * @property {boolean} isPlain It had no profiled code.
 */

/**
 * @typedef {object} Thread
 * @property {string} name
 * @property {Count} count
 * @property {number} wall
 * @property {number} cpu
 * @property {number} noCore The time in which it was ready to run and had no core.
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
 * @property {number[]} calledIn The paths in which the function was called.
 * @property {PartSpread} ended It is empty for a phase, whose spread is in its PartPhase.
 * @property {KeptCall[]} slow
 * @property {(RowTimes & {bucket: number, calls: number})[]} typical Each is the sum of some calls,
 *   with the bucket of their mean.
 */

/**
 * The figures of some rows or samples. Each list holds one field, by its name in `FIELD`.
 * @typedef {object} Entries
 * @property {number[]} steps Each entry's index, less that of the one before.
 * @property {Record<string, Count[]>} own These count in both forms.
 * @property {Record<string, number[]>} selfOnly
 */

/** @typedef {{rows: Entries, samples: Entries, calls: Entries, total: number[]}} Slice */
/** @typedef {Slice & {cells: number[], isOfPhases: boolean}} Union */
/** @typedef {Slice & {part: number, path: number, unions: Union[]}} Cell */

/**
 * What the threads recorded that no choice can tell apart.
 * @typedef {object} Part
 * @property {number} process
 * @property {string[]} names All that a glob can match.
 * @property {number[]} cells
 * @property {Thread[]} threads
 * @property {number} unkeptNs The time whose phase the runtime did not keep.
 * @property {boolean} lacksPhasesOfRows The dump is too old to say what ran inside its phases.
 * @property {CallHistory[]} histories
 * @property {PartPhase[]} phases Parents come first.
 * @property {{name: string, calls: Count, inclusive: number}[]} subjects
 * @property {{name: string, value: Count}[]} counters
 */

/** @typedef {{owner: number, file: number, line: number}} LinePlace The owner is a function. */

/**
 * A sample's stack is the node of `stacks` with its innermost line. `above` counts the outermost
 * lines there that belong to contexts into which its own was inlined.
 * @typedef {"context" | "stack" | "above"} SampleColumn
 */

/**
 * @typedef {object} Recording
 * @property {string} program
 * @property {string} clocks
 * @property {boolean} isRaw
 * @property {boolean} lacksProbes No program was built with probes, so all rows are inside rows.
 * @property {string[]} warnings
 * @property {string[]} notes
 * @property {Record<string, string[]>} fixedChoices Those that left data out of the page, by name.
 *   Each has a sentence for each of `metrics`.
 * @property {number[]} whole The amount of each of `metrics` before any choice.
 * @property {Record<"thread" | "process", "id" | "name" | "none">} resolution What tells parts apart.
 * @property {string} whyNoSamples
 * @property {boolean[]} hasAmounts For each of `metrics`, whether any row has some.
 * @property {number[]} bucketStarts The shortest duration in each bucket of a histogram.
 * @property {{parent: number[], fn: number[]}} contexts Parents come first, and inside rows last.
 * @property {Record<"parent" | "context" | "line" | "await", number[]> | null} rows It is null where
 *   there are no line probes or awaits, so that the rows are the contexts. An await is a function.
 * @property {LinePlace[]} lines
 * @property {[host: number, owner: number, file: number, line: number][]} sampledLines The host has
 *   the owner's code. The line is -1 where it is unknown.
 * @property {{parent: number[], line: number[]}} stacks A tree of sampled lines. Each node's function
 *   was called or inlined on the line of its parent.
 * @property {Record<SampleColumn | "leaf" | "isCutShort", number[]>} samples The leaf is the inside
 *   row that has their time, or else the context. A line's work is a sample without time.
 * @property {Record<SampleColumn | "callee" | "place" | "role" | "isBlocked", number[]>} callSamples
 *   The callee is a context, and the place tells one address from another.
 * @property {{parent: number, name: string}[]} phases
 * @property {{parent: number, name: string, phase: number}[]} paths The paths of phases that rows and
 *   calls name, parents first. Each has its index in `phases`.
 * @property {Process[]} processes
 * @property {Part[]} parts
 * @property {Cell[]} cells
 * @property {number} kernel The function that stands for the kernel's work.
 * @property {number} cutShort The function that stands for the frames which were not found.
 * @property {number} otherPaths The function that stands for the paths past the limit on contexts.
 * @property {number} hidden The function that takes what is hidden at a root.
 * @property {number} unseen The function that stands for the time in a call that was not seen.
 */

export const recording = /** @type {Recording} */ (readData("recording"));
for (const part of recording.parts) part.cells = [];
recording.cells.forEach(({ part }, index) => recording.parts[part].cells.push(index));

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
