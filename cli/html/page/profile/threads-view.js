/** @import { ThreadSum } from "../analysis/threads.js" */
/** @import { Column } from "../base/table.js" */
/** @import { RankedProfile } from "./amounts.js" */
import { CPU, NO_CORE, WALL } from "../analysis/figures.js";
import { recording } from "../analysis/recording.js";
import { amountsOfParts, sumThreads } from "../analysis/threads.js";
import { link } from "../base/address.js";
import { amountColumn, countColumn, textColumn, timeColumn } from "../base/columns.js";
import { card, note } from "../base/dom.js";
import { globFor } from "../base/glob.js";
import { wholeGraphSettings } from "../base/shell.js";
import { Table } from "../base/table.js";
import { formatAmount, titleOf } from "../base/units.js";

/** @typedef {ThreadSum & {amounts: number[]}} ThreadRow It has an amount for each of `metrics`. */

/** @type {Column<ThreadRow>[]} */
const TIME_COLUMNS = [
  timeColumn("Wall", (row) => row.wall),
  timeColumn("CPU", (row) => row.cpu),
  timeColumn("Blocked", ({ wall, cpu, noCore }) => Math.max(0, wall - cpu - noCore)),
  timeColumn("No core", (row) => row.noCore),
];

const TIME_MEANING =
  "Blocked: asleep, or waiting for a lock, input or output. No core: ready to run, with no core " +
  "free. Together they are the wait.";
const OWN_CLOCKS =
  "These times are from each thread's own clocks, so they include the probe cost that the other " +
  "views take off.";
const HEAP_MEANING =
  "A block counts for the thread that allocated it, whichever thread frees it. What no profiled " +
  "function allocated counts for no thread.";

/**
 * Whether the choices leave out some of what a chosen thread did.
 * @param {RankedProfile} ranked
 */
const splitsThreads = ({ profile }) => profile.has("phase", "ignore", "focus");

/**
 * Where the choices split threads, the times are those of their rows.
 * @param {RankedProfile} ranked
 * @param {boolean} showsCounts
 * @param {Parameters<sumThreads>[1]} nameOf
 * @returns {ThreadRow[]}
 */
function threadRows(ranked, showsCounts, nameOf) {
  return sumThreads(ranked.profile.parts, nameOf).map((sum) => {
    const needsRows = showsCounts || splitsThreads(ranked);
    const amounts = needsRows ? amountsOfParts(ranked.profile, [...sum.parts]) : [];
    const [wall, cpu, noCore] = [WALL, CPU, NO_CORE].map((index) => amounts[index] ?? 0);
    return { ...sum, amounts, ...(splitsThreads(ranked) && { wall, cpu, noCore }) };
  });
}

/**
 * @param {RankedProfile} ranked
 * @param {boolean} showsCounts
 * @returns {Column<ThreadRow>[]}
 */
function figureColumnsOfThreads(ranked, showsCounts) {
  /** @type {Column<ThreadRow>} */
  const count = countColumn("Threads", (row) => row.count);
  if (showsCounts) {
    /** @type {Column<ThreadRow>[]} */
    const counts = [ranked.metric, ...ranked.otherMetrics].map((each) =>
      amountColumn(
        titleOf(each),
        ({ amounts }) => amounts[each.index],
        ({ amounts }) => formatAmount(amounts[each.index], each),
      ),
    );
    return [...counts, count];
  }
  if (!splitsThreads(ranked) || NO_CORE >= 0) return [...TIME_COLUMNS, count];
  // The rows of an older dump lack the time without a core, or CPU time too.
  const [wall, cpu, blocked] = TIME_COLUMNS;
  return CPU < 0 ? [wall, count] : [wall, cpu, { ...blocked, title: "Wait" }, count];
}

/**
 * Each name leads to the flame graph of that choice, if the page can make it.
 * @param {string} title
 * @param {"thread" | "process"} choice
 * @param {(name: string) => string} globOf
 * @returns {Column<ThreadRow>}
 */
function choosingColumn(title, choice, globOf = globFor) {
  const column = textColumn(title, (/** @type {ThreadRow} */ row) => row.name);
  if (recording.resolution[choice] === "none") return column;
  return {
    ...column,
    cell: ({ name }) => [
      link(
        { ...wholeGraphSettings(), [choice]: globOf(name) },
        { class: "name", title: name },
        name,
      ),
    ],
  };
}

/**
 * The processes by label, and then each by its pid or rank.
 * @param {RankedProfile} ranked
 */
function processCards(ranked) {
  const { processes } = recording;
  const { isCountedInRows } = ranked.metric;
  const figures = figureColumnsOfThreads(ranked, isCountedInRows);
  /** @type {Column<ThreadRow>} */
  const count = countColumn("Processes", ({ parts }) => {
    const own = new Set([...parts].map(({ process }) => processes[process]));
    return [...own].reduce((sum, each) => sum + each.count, 0);
  });
  const byLabel = threadRows(
    ranked,
    isCountedInRows,
    ({ process }) => processes[process].names[0] ?? "(several)",
  );
  const columns = [...figures, count, choosingColumn("Process", "process")];
  const cards = [card("Processes", new Table("processes", columns, byLabel).element)];
  if (processes.every(({ ids }) => ids.length)) {
    const each = threadRows(ranked, isCountedInRows, ({ process }) => processes[process].ids[0]);
    const names = choosingColumn("Process", "process", (id) => id);
    cards.push(card("Each process", new Table("pids", [...figures, names], each).element));
  }
  return cards;
}

/** @param {RankedProfile} ranked */
export function threadsView(ranked) {
  // A page that has summed all threads still has the whole times of each name, but not its rows.
  const hasRows = recording.resolution.thread !== "none";
  const showsCounts = ranked.metric.isCountedInRows && hasRows;
  const hasNames = hasRows || !splitsThreads(ranked);
  const table = new Table(
    "threads",
    [...figureColumnsOfThreads(ranked, showsCounts), choosingColumn("Thread", "thread")],
    threadRows(ranked, showsCounts, (_, name) => (hasNames ? name : "(all threads)")),
  );
  const ofCounts = ranked.metric.isOfHeap ? HEAP_MEANING : "";
  const meaning = `${showsCounts ? ofCounts : TIME_MEANING} Threads of one name are summed.`.trim();
  const threads = card("Threads", table.element, note(meaning));
  if (!showsCounts && !splitsThreads(ranked) && !recording.isRaw) threads.append(note(OWN_CLOCKS));
  return recording.processes.length > 1 ? [threads, ...processCards(ranked)] : [threads];
}
