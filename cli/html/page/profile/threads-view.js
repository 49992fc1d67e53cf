/** @import { Part } from "../analysis/recording.js" */
/** @import { Column } from "../base/table.js" */
/** @import { RankedProfile } from "./amounts.js" */
import { isRealThread, recording } from "../analysis/recording.js";
import { link } from "../base/address.js";
import { countColumn, textColumn, timeColumn } from "../base/columns.js";
import { card, note } from "../base/dom.js";
import { globFor } from "../base/glob.js";
import { Table } from "../base/table.js";

/**
 * The threads of one name, or those of the processes of one label.
 * @typedef {object} ThreadSum
 * @property {string} name
 * @property {Set<number>} processes
 * @property {bigint} count
 * @property {number} wall
 * @property {number} cpu
 * @property {number} waited
 */

/**
 * @param {Part[]} parts
 * @param {(part: Part, threadName: string) => string} nameOf
 */
function sumThreads(parts, nameOf) {
  /** @type {Map<string, ThreadSum>} */
  const sums = new Map();
  for (const part of parts) {
    for (const thread of part.threads.filter(isRealThread)) {
      const name = nameOf(part, thread.name);
      const sum = sums.get(name) ?? {
        name,
        processes: new Set(),
        count: 0n,
        wall: 0,
        cpu: 0,
        waited: 0,
      };
      sum.processes.add(part.process);
      sum.count += BigInt(thread.count);
      sum.wall += thread.wall;
      sum.cpu += thread.cpu;
      sum.waited += thread.waited;
      sums.set(name, sum);
    }
  }
  return [...sums.values()];
}

/** @type {Column<ThreadSum>[]} */
const THREAD_COLUMNS = [
  timeColumn("Wall", (sum) => sum.wall),
  timeColumn("CPU", (sum) => sum.cpu),
  timeColumn("Blocked", ({ wall, cpu, waited }) => Math.max(0, wall - cpu - waited)),
  timeColumn("No core", (sum) => sum.waited),
  countColumn("Threads", (sum) => sum.count),
];

/**
 * Each name leads to the flame graph of that choice, if the page can make it.
 * @param {string} title
 * @param {"thread" | "process"} choice
 * @returns {Column<ThreadSum>}
 */
function choosingColumn(title, choice) {
  const column = textColumn(title, (/** @type {ThreadSum} */ sum) => sum.name);
  if (recording.resolution[choice] === "none") return column;
  return {
    ...column,
    cell: ({ name }) => [
      link({ view: "", [choice]: globFor(name) }, { class: "name", title: name }, name),
    ],
  };
}

/** @param {RankedProfile} ranked */
export function threadsView({ profile: { parts } }) {
  const threads = sumThreads(parts, (_, name) => name);
  const table = new Table(
    "threads",
    [...THREAD_COLUMNS, choosingColumn("Thread", "thread")],
    threads,
  );
  const meaning =
    "Blocked: asleep, or waiting for a lock, input or output. No core: ready to run, with no core " +
    "free. Together they are the wait. Threads of one name are summed.";
  const cards = [card("Threads", table.element, note(meaning))];
  if (recording.processes.length > 1) {
    const processes = sumThreads(
      parts,
      ({ process }) => recording.processes[process].names[0] ?? "(several)",
    );
    /** @type {Column<ThreadSum>[]} */
    const columns = [
      ...THREAD_COLUMNS,
      countColumn("Processes", (sum) =>
        [...sum.processes].reduce((all, index) => all + recording.processes[index].count, 0),
      ),
      choosingColumn("Process", "process"),
    ];
    cards.push(card("Processes", new Table("processes", columns, processes).element));
  }
  return cards;
}
