// Dumps with timed calls, rows in phases and blocking time.
import { MS, seededNumbers, site, thread, writeDump } from "./dumps.mjs";
import { HEAP_COLUMNS } from "./heap-dumps.mjs";
import { seededDumps } from "./server-dumps.mjs";

const STARTED_NS = 1798200000000000000n;
const COLUMNS = { record: "columns", names: ["cpu_ns", "blocking_ns", "phase"] };
const UNKNOWN_PHASE = -2;

const sumOf = (numbers) => numbers.reduce((sum, each) => sum + each, 0);
const path = (parent, name) => ({ record: "phase_path", parent, name });

function spreadOf(durations) {
  const counts = new Map();
  for (const ns of durations) {
    const shift = Math.floor(Math.log2(ns)) - 3;
    const bucket = 8 * shift + Math.floor(ns / 2 ** shift);
    counts.set(bucket, (counts.get(bucket) ?? 0) + 1);
  }
  const [min_ns, max_ns] = [Math.min(...durations), Math.max(...durations)];
  return { calls: durations.length, min_ns, max_ns, histogram: [...counts] };
}

function timed(callee, durations) {
  return { record: "timed", site: callee, total_ns: sumOf(durations), ...spreadOf(durations) };
}

function phase(parent, name, durations) {
  return { record: "phase", parent, name, inclusive_ns: sumOf(durations), ...spreadOf(durations) };
}

/** Each part is a row, and its self, waiting and estimated time. */
function slowCall(startMs, duration_ns, parts, more) {
  const start_ns = STARTED_NS + BigInt(startMs * MS);
  const end_ns = start_ns + BigInt(duration_ns);
  return { record: "slow_call", duration_ns, start_ns, end_ns, looks: 0, parts, ...more };
}

/**
 * `serve` is timed, and usually takes 2 ms in `look_up`. One call in the phase `warm` also spends
 * `rehashMs` in `rehash`, and one in `load › batch` waits 70 ms for the lock that `save` holds.
 */
export function cacheDump({
  name = "cache",
  rehashMs = 198,
  usualMs = 2,
  text,
  hangs,
  loadsMs,
} = {}) {
  const names = ["main", text ?? "serve", "look_up", "rehash", "pthread_mutex_lock", "save"];
  const sites = names.map((symbol, i) =>
    site(symbol, i === 4 ? { kind: "external" } : { file: "/gone/cache.c", line: 10 * i + 1 }),
  );
  const row = (parent, callee, calls, ms, inPhase, { cpuMs = ms, blockingMs = 0 } = {}) => [
    ...[parent, callee, calls, ms * MS, 0, 0, 0],
    ...[cpuMs * MS, blockingMs * MS, inPhase],
  ];
  const rows = [
    row(-1, 0, 1, 30, -1),
    row(0, 1, 20, 0, 0),
    row(1, 2, 20, 20 * usualMs, 0),
    row(1, 3, 1, rehashMs, 0),
    row(0, 1, 60, 0, 2),
    row(4, 2, 60, 60 * usualMs, 2),
    row(4, 4, 60, 70, 2, { cpuMs: 0 }),
    row(0, 2, 1, 10, 1),
    row(0, 3, 1, 5, UNKNOWN_PHASE),
  ];
  const [usual, rehash] = [usualMs * MS, rehashMs * MS];
  const durations = [...Array(78).fill(usual), usual + rehash, usual + 78 * MS];
  const lookUp = [2, usual, 0, 0];
  const ofServe = { site: 1, tid: 81, row: 1 };
  const warm = 20 * usual + rehash;
  const batch = 60 * usual + 78 * MS;
  const calls = [
    slowCall(10, usual + rehash, [lookUp, [3, rehash, 0, 0]], { ...ofServe, within: 0 }),
    slowCall(400, usual + 78 * MS, [lookUp, [6, 70 * MS, 70 * MS, 0]], {
      ...{ ...ofServe, within: 2, subject: text ?? "/users/7" },
    }),
    {
      record: "typical_call",
      site: 1,
      calls: 4,
      duration_ns: 4 * usual,
      parts: [[2, 4 * usual, 0, 0]],
    },
    slowCall(
      5,
      warm,
      [
        [2, 20 * usual, 0, 0],
        [3, rehash, 0, 0],
      ],
      { phase_path: 0, tid: 81 },
    ),
  ];
  const hang = slowCall(500, 450 * MS, [[6, 450 * MS, 450 * MS, 0]], { ...ofServe, open: true });
  return writeDump(
    name,
    [
      ...[COLUMNS, ...sites, path(-1, text ?? "warm"), path(-1, "load"), path(1, "batch")],
      ...thread(text ?? "main", rows, { tid: 81, phase_wall_ns: 900 * MS }),
      phase(-1, text ?? "warm", [warm]),
      phase(-1, "load", [batch + 10 * MS]),
      phase(1, "batch", [batch / 4, (3 * batch) / 4]),
      ...(loadsMs
        ? [
            phase(
              -1,
              "reload",
              loadsMs.map((ms) => ms * MS),
            ),
          ]
        : []),
      timed(1, durations),
      ...calls,
      ...(hangs ? [hang] : []),
      ...thread("saver", [[-1, 5, 1, 90 * MS, 0, 90 * MS, 1, 0, 70 * MS, -1]], { tid: 82 }),
    ],
    "cache",
  );
}

/**
 * The timed coroutine `request` holds the phase `get` and awaits `query`. Each of its 20 calls runs
 * for 30 ms on one thread, is suspended for 70 ms, and ends on another.
 */
export function coroutineDump() {
  const place = (line) => ({ file: "/gone/app.cpp", line });
  const sites = [
    ...["main", "request", "query"].map((symbol, i) => site(symbol, place(10 * i + 1))),
    ...[22, 11].map((line) => site("(suspended)", { ...place(line), dynamic: true })),
  ];
  const row = (parent, callee, calls, ms, inPhase = 0) => {
    return [parent, callee, calls, ms * MS, 0, 0, 0, ms * MS, 0, inPhase];
  };
  const above = [row(-1, 0, 0, 0, -1), row(0, 1, 0, 0)];
  const parts = [
    [2, 30 * MS, 0, 0],
    [3, 60 * MS, 60 * MS, 0],
    [4, 10 * MS, 10 * MS, 0],
  ];
  const durations = Array(20).fill(100 * MS);
  return writeDump("coroutines", [
    ...[COLUMNS, ...sites, path(-1, "get")],
    ...thread("main", [row(-1, 0, 1, 800, -1), row(0, 1, 20, 0, -1)], { tid: 81 }),
    ...thread("busy", [...above, row(1, 2, 20, 600)], { tid: 82 }),
    ...thread("last", [...above, row(1, 2, 0, 0), row(2, 3, 0, 0), row(1, 4, 0, 0)], { tid: 83 }),
    phase(-1, "get", durations),
    timed(1, durations),
    slowCall(10, 100 * MS, parts, { site: 1, tid: 83, within: 0 }),
    slowCall(10, 100 * MS, parts, { phase_path: 0, tid: 83 }),
  ]);
}

const SEEDED_PATHS = [path(-1, "read"), path(0, "parse"), path(-1, "write"), path(2, "parse")];

/** Gives each row blocking time and a phase, and some a second row in another phase. */
function spreadOverPhases(rows, paths, below) {
  for (const row of [...rows]) {
    row.push(below(3) ? 0 : below(5 * MS), below(paths + 2) - 2);
    if (below(3) === 0) rows.push([...row.slice(0, -1), below(paths + 1) - 1]);
  }
}

function seededCalls(rows, tid, paths, below) {
  const duration = () => 1000 + below(below(5) ? 3 * MS : 200 * MS);
  const partsOf = (ns) => {
    let left = ns;
    return Array.from({ length: below(5) }, () => {
      const self = below(left + 1);
      left -= self;
      return [below(rows.length), self, below(2) * below(self + 1), below(2) * self];
    });
  };
  const callsOf = (called, durations) => [
    ...durations.slice(0, 6).map((ns, i) =>
      slowCall(below(900), ns, partsOf(ns), {
        ...{ ...called, tid, looks: below(9), subject: below(2) ? `s${below(9)}` : "" },
        ...{ within: below(paths + 1) - 1, open: i === 0 && below(4) === 0 },
      }),
    ),
    {
      record: "typical_call",
      ...called,
      calls: 3,
      looks: below(20),
      duration_ns: 3 * MS + below(4 * MS),
      parts: partsOf(3 * MS),
    },
  ];
  const draw = () => Array.from({ length: 8 + below(40) }, duration).sort((a, b) => b - a);
  const ofPhases = SEEDED_PATHS.slice(0, paths).flatMap(({ parent, name }, i) => {
    const durations = draw();
    return [phase(parent, name, durations), ...callsOf({ phase_path: i }, durations)];
  });
  const ofFunctions = [0, 3, 8].flatMap((callee) => {
    const durations = draw();
    return [timed(callee, durations), ...callsOf({ site: callee }, durations)];
  });
  return [...ofPhases, ...ofFunctions];
}

/** Some rows free more than they allocate, as they can over a span of time. */
function addHeapFigures(rows, below) {
  for (const row of rows) {
    const bytes = below(3) ? below(10 ** below(8)) : 0;
    row.push(bytes && 1 + below(5000), bytes, below(bytes + 2000), below(bytes + 1));
  }
}

/** The seeded dumps with phases and calls. Each process has one thread without the phase `write`. */
export function seededLatencyDumps({ hasHeap = false } = {}) {
  const names = [...COLUMNS.names, ...(hasHeap ? HEAP_COLUMNS : [])];
  const below = seededNumbers();
  return seededDumps({
    tables: [{ ...COLUMNS, names }, ...SEEDED_PATHS],
    extend(rows, tid) {
      const paths = tid % 10 === 2 ? 2 : SEEDED_PATHS.length;
      spreadOverPhases(rows, paths, below);
      if (hasHeap) addHeapFigures(rows, below);
      return seededCalls(rows, tid, paths, below);
    },
  });
}

/** A seeded tree in 100 phases, in which 100 timed functions each have ten slow calls of 50 paths. */
export function largeLatencyDump(contexts, functions) {
  const below = seededNumbers();
  const hundred = [...Array(100).keys()];
  const sites = Array.from({ length: functions }, (_, i) => site(`f${i}`));
  const rows = Array.from({ length: contexts }, (_, i) => [
    ...[i ? below(i) : -1, below(functions), 1 + below(1000), MS + below(MS), 0, 0, 0],
    ...[below(MS), 0, below(hundred.length)],
  ]);
  const parts = () => Array.from({ length: 50 }, () => [below(contexts), below(MS), 0, 0]);
  const callsOf = (callee) => {
    const durations = Array.from({ length: 10 }, () => 50 * MS + below(500 * MS));
    const slow = durations.map((ns, i) => slowCall(i, ns, parts(), { site: callee, tid: 81 }));
    return [timed(callee, durations), ...slow];
  };
  return writeDump("large", [
    ...[COLUMNS, ...sites, ...hundred.map((i) => path(-1, `step ${i}`))],
    ...thread("main", rows),
    ...hundred.map((i) => phase(-1, `step ${i}`, [1000 * MS])),
    ...hundred.flatMap(callsOf),
  ]);
}
