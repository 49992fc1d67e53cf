// Dumps with known figures, and the dwell command to read them with.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export const MS = 1_000_000;
/** The first whole number that a double rounds. */
export const HUGE = 2n ** 53n + 1n;

const folder = mkdtempSync(join(tmpdir(), "dwell-test-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

export const scratch = (name) => join(folder, name);

export function writeScratch(name, text) {
  writeFileSync(scratch(name), text);
  return scratch(name);
}

export function attempt(program, args, options = {}) {
  return spawnSync(program, args, {
    cwd: folder,
    encoding: "utf8",
    maxBuffer: 2 ** 30,
    ...options,
  });
}

/** Runs a program that must succeed without a complaint, and returns its output. */
export function run(program, args, options) {
  const { status, stdout, stderr, error } = attempt(program, args, options);
  assert.deepEqual({ error, status, stderr }, { error: undefined, status: 0, stderr: "" });
  return stdout;
}

export const tool = (name) => join(process.env.DWELL_BIN, name);
export const dwell = (...args) => run(tool("dwell"), args);

export const site = (symbol, more) => ({ record: "site", kind: "function", symbol, ...more });

export function thread(name, rows, more) {
  const wall = rows.reduce((sum, row) => sum + row[3], 0);
  const records = [
    { record: "thread", name, count: 1, wall_ns: wall, cpu_ns: wall, waited_ns: 0, ...more },
  ];
  for (let i = 0; i < rows.length; i += 1000) {
    records.push({
      record: "rows",
      rows: rows
        .slice(i, i + 1000)
        .map((row) => (row.length > 7 ? row : [...row, 0, 0, 0].slice(0, 7))),
    });
  }
  return records;
}

/** The records that a build would have left for the scratch files that `records` name. */
function sourcesOf(records) {
  return [...new Set(records.map(({ file }) => file))]
    .filter((file) => file?.startsWith(folder) && existsSync(file))
    .map((file) => ({
      record: "source",
      file,
      md5: createHash("md5").update(readFileSync(file)).digest("hex"),
    }));
}

export function writeDump(name, records, program = name, more = {}) {
  const process = {
    record: "process",
    program,
    host: "box",
    pid: 81,
    parent_pid: 80,
    birth: 1,
    run: "box-81-1",
    state: "exit",
    clock: "precise",
    started_ns: 1798200000000000000n,
    written_ns: 1798200001000000000n,
    wall_ns: 950 * MS,
    read_cost_ps: 0,
    ...more,
  };
  const all = [{ format: "dwell", version: 1 }, process, ...sourcesOf(records), ...records];
  const markBig = (_, value) => (typeof value === "bigint" ? `big:${value}` : value);
  const lines = [...all, { record: "end", records: all.length }].map((record) =>
    JSON.stringify(record, markBig).replace(/"big:(-?\d+)"/g, "$1"),
  );
  return writeScratch(`${name}.dwell`, `${lines.join("\n")}\n`);
}

const SAMPLE_SOURCE = `// a secret at the top of the file
int parse(int fd) {
  int sum = fd < 0 ? '<' : 0; // </script>
  while (read(fd, &sum, 1)) {}
  return sum;
}

int main() {
  return parse(0);
}
`;

/** One second in all, so that a millisecond is a thousandth of a graph's width. */
export function sampleDump({ scaleCalls = 900 } = {}) {
  const file = writeScratch("app.c", SAMPLE_SOURCE);
  const phase = (parent, name, calls, each) => ({
    record: "phase",
    parent,
    name,
    calls,
    inclusive_ns: calls * each * MS,
    min_ns: each * MS,
    max_ns: each * MS,
    histogram: [[200, calls]],
  });
  const sites = [
    site("main", { file, line: 8, end_line: 10 }),
    site("parse", { file, line: 2, end_line: 6 }),
    site("parse", { kind: "line", file, line: 3 }),
    site("parse", { kind: "line", file, line: 4 }),
    site("read", { kind: "external" }),
    site("render", { file: "/gone/render.c", line: 7 }),
    site("_Z5scaleIiEvT_"),
    site("_Z5scaleIdEvT_"),
    site("even"),
    site("odd"),
    site("helper", { file: "/gone/a.c", line: 1, local: true }),
    site("helper", { file: "/gone/b.c", line: 1, local: true }),
    site("worker"),
    site("resumed"),
    site("never_called"),
    { record: "source", file: "/gone/render.c", md5: "0".repeat(32) },
  ];
  // Parent, site, calls, milliseconds. The second thread's calls were open at a reset.
  // prettier-ignore
  const [first, second] = [
    [[-1, 0, 1, 100],
     [0, 1, 10, 20], [1, 2, 10, 80], [1, 3, 40, 100], [3, 4, 30, 200],
     [0, 5, 2, 50], [5, 6, scaleCalls, 110], [5, 7, 7, 50], [5, 4, 5, 90],
     [0, 8, 1, 40], [9, 9, 1, 30], [10, 8, 4, 30],
     [0, 10, 3, 30], [0, 11, 4, 20]],
    [[-1, 12, 0, 10], [0, 13, 0, 40]],
  ].map((rows) => rows.map((row) => [...row.slice(0, 3), row[3] * MS]));
  return writeDump("app", [
    ...sites,
    ...thread("app", first, { phase_wall_ns: 950 * MS }),
    phase(-1, "link", 1, 160),
    phase(-1, "compile", 2, 300),
    phase(1, "lex", 4, 100),
    { record: "subject", name: "a.x10", calls: 2, inclusive_ns: 600 * MS },
    { record: "counter", name: "tokens", value: HUGE },
    { record: "counter", name: "balance", value: -(2n ** 63n) },
    ...thread("pool", second, { count: 3 }),
    { record: "warning", text: "phase 'link' was never ended" },
  ]);
}

const SAMPLED_SOURCE = `static int mix(int x) {
  return x * x;
}
int work(int x) {
  x += 1;
  return mix(x);
}
`;

/**
 * One second of CPU time in `work`: 10% on a line of its own, 60% in the inlined `mix`, 20% in
 * memset and 10% in that function's page faults. `idlers` threads only wait. `mixFile` moves
 * `mix` to another file.
 */
export function sampledDump({ idlers = 0, process = { sampled: true }, mixFile = "" } = {}) {
  const file = writeScratch("sampled.c", SAMPLED_SOURCE);
  const program = { path: "/srv/app", build_id: "aa", program: true };
  const library = { path: "/lib/libc.so.6", build_id: "bb" };
  const row = (parent, callee, calls, ms, cpuMs) => [
    parent,
    callee,
    calls,
    ms * MS,
    0,
    0,
    0,
    cpuMs * MS,
  ];
  const sample = (module, address, kind, ms) => [0, module, address, kind, ms, ms * MS];
  const samples = [
    sample(0, 1, 0, 100),
    sample(0, 2, 0, 600),
    sample(1, 1, 0, 200),
    sample(1, 1, 2, 100),
  ];
  const records = [
    { record: "columns", names: ["cpu_ns"] },
    site("work", { file, line: 4 }),
    site("poll", { kind: "external" }),
    { record: "module", ...program },
    { record: "module", ...library },
    ...thread("app", [row(-1, 0, 3, 1000, 1000), row(0, 1, 5, 250, 0)]),
    { record: "samples", samples: process.sampled ? samples : [] },
    ...(idlers
      ? thread("pool", [row(-1, 1, idlers, idlers * 1000, 0)], { count: idlers, cpu_ns: 0 })
      : []),
    { record: "frame", symbol: "work", file, line: 5 },
    { record: "frame", symbol: "work", file, line: 6 },
    { record: "frame", symbol: "mix", file: mixFile || file, line: 2, function_line: 1, caller: 1 },
    { record: "frame", symbol: "memset" },
    {
      record: "names",
      ...program,
      names: [
        [1, 0],
        [2, 2],
      ],
    },
    { record: "names", ...library, names: [[1, 3]] },
  ];
  return writeDump("sampled", records, "app", { wall_ns: 1250 * MS, ...process });
}

/** Names that mean something to a browser, a spreadsheet or a line-based format. */
export const AWKWARD_NAMES = [
  "</script><script>window.ran=1</script>",
  "<!--<script>",
  "<img src=x onerror=window.ran=1>",
  "<!-- DATA -->",
  "__proto__",
  "=SUM(1+1)",
  " +1",
  "-1",
  "@a",
  "＝1",
  "a;=1+1",
  'say "a,b"',
  "a;b",
  "a:b",
  "worker 3",
  "worker_3",
  "version 1.5 ",
  "two\nfn=lines\r\n7 99",
  "tab\tescape\u001b[31m",
  "(1)",
  "(2) b",
  "(root)",
  "g<int>",
  "g<char>",
  "naïve 関数",
  " ",
];

/** Each awkward name is a function, a file, a thread, a phase and all else that has a name. */
export function awkwardDump() {
  const sites = AWKWARD_NAMES.map((name) => site(name, { file: name, line: 1, dynamic: true }));
  const threads = AWKWARD_NAMES.flatMap((name, i) => [
    ...thread(name, [
      [-1, 0, 1, MS],
      [0, i, i + 2, (i + 2) * MS],
    ]),
    {
      record: "phase",
      parent: -1,
      name,
      calls: 1,
      inclusive_ns: 5,
      min_ns: 5,
      max_ns: 5,
      histogram: [[5, 1]],
    },
    { record: "subject", name, calls: 1, inclusive_ns: 5 },
    { record: "counter", name, value: 1 },
    { record: "warning", text: name },
  ]);
  return writeDump("awkward", [...sites, ...threads], `${AWKWARD_NAMES[0]}\nevents: x`);
}

/** Returns a function that gives the same whole numbers below its argument in every run. */
export function seededNumbers() {
  let state = 7;
  return (limit) => (state = (state * 48271) % 2147483647) % limit;
}

/** A seeded tree, full of recursion if there are few functions. Each thread has all of it. */
export function randomDump(contexts, functions, threads = 1) {
  const below = seededNumbers();
  const sites = Array.from({ length: functions }, (_, i) =>
    site(`f${i}`, {
      kind: i % 9 === 8 ? "external" : "function",
      file: `/gone/${i % 7}.c`,
      line: i + 1,
    }),
  );
  const rows = Array.from({ length: contexts }, (_, i) => [
    i ? below(i) : -1,
    below(functions),
    1 + below(1000),
    1 + below(MS),
  ]);
  const others = Array.from({ length: threads - 1 }, (_, i) =>
    thread("pool", rows, { tid: 90 + i }),
  );
  return writeDump("random", [...sites, ...thread("main", rows), ...others.flat()]);
}

/** One chain, in which `ping` and `pong` call each other until they reach `bottom`. */
export function deepDump(depth) {
  const rows = Array.from({ length: depth }, (_, i) => [
    i - 1,
    i === depth - 1 ? 2 : i % 2,
    1,
    1000,
  ]);
  return writeDump("deep", [site("ping"), site("pong"), site("bottom"), ...thread("main", rows)]);
}
