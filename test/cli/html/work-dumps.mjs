// Dumps of --dwell-count=work.
import { MS, site, thread, writeDump, writeScratch } from "./dumps.mjs";

const SOURCE = `int main() {
  scan(), scan();
  for (int i = 0; i < 700; ++i) step();
}
void scan() {
  fill(items);
  std::find_if(items, matches);
}
void step() { ++steps; }
bool matches(int item) { return check(item); }
`;

/**
 * `scan` runs once in the phase `load` and once outside it, and has the user's `matches` inlined
 * through a system header. The thread `pool` only calls `step`. The run takes a millisecond, unless
 * it `isSampled`, and then all its samples are in `step`.
 */
export function workDump({ isSampled = false } = {}) {
  const file = writeScratch("work.cpp", SOURCE);
  const frame = (symbol, line, start, more) => {
    return {
      record: "frame",
      symbol,
      file,
      line,
      function_file: file,
      function_line: start,
      ...more,
    };
  };
  const header = "/usr/include/c++/12/algo.h";
  const ns = isSampled ? 50 * MS : MS / 5;
  const row = (parent, callee, calls, work, phase = -1) => [
    parent,
    callee,
    calls,
    ns,
    0,
    0,
    0,
    ns,
    work,
    phase,
  ];
  const app = { path: "/srv/app", build_id: "ab" };
  const times = { calls: 1, inclusive_ns: 5, min_ns: 5, max_ns: 5, histogram: [[5, 1]] };
  const records = [
    { record: "columns", names: ["cpu_ns", "work", "phase"] },
    { record: "module", ...app },
    site("main", { file, line: 1, end_line: 4 }),
    site("scan", { file, line: 5, end_line: 8 }),
    site("step", { file, line: 9, end_line: 9 }),
    { record: "phase_path", parent: -1, name: "load" },
    frame("main", 2, 1),
    frame("main", 3, 1),
    frame("scan", 6, 5),
    frame("scan", 7, 5),
    frame("find_if", 50, 48, { file: header, function_file: header, caller: 3 }),
    frame("matches", 10, 10, { caller: 4 }),
    frame("step", 9, 9),
    { record: "names", ...app, names: [[64, 6]] },
    ...thread("app", [
      row(-1, 0, 1, 2600),
      row(0, 1, 1, 1000),
      row(0, 1, 1, 9000, 0),
      row(0, 2, 700, 1400),
    ]),
    { record: "phase", parent: -1, name: "load", ...times },
    {
      record: "work",
      work: [
        [0, -1, 490, 0],
        [0, 0, 10, 2],
        [0, 1, 2100, 700],
        [1, 2, 1000, 0],
      ],
    },
    {
      record: "work",
      work: [
        [2, 2, 500, 0],
        [2, 3, 500, 0],
        [2, 4, 5000, 0],
        [2, 5, 3000, 40],
        [3, 6, 1400, 0],
      ],
    },
    ...(isSampled ? [{ record: "samples", samples: [[3, 0, 64, 0, 50, ns]] }] : []),
    ...thread("pool", [row(-1, 2, 300, 600)], { tid: 2 }),
    { record: "work", work: [[0, 6, 600, 0]] },
  ];
  return writeDump(isSampled ? "sampled-work" : "work", records, "app", {
    sampled: true,
    work_model: "LLVM 19, weights 1",
  });
}
