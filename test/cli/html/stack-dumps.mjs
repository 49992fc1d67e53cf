// Dumps whose samples have stacks, and that have call samples.
//
// A context is a path such as `main/solve`. A stack is a word for each frame, outermost first:
// `solve:12` is a line of the program, `solve:12>mix:3` has a function inlined there, and
// `z/pack:7` is in libz.so. `grow` is from a system header, and a frame on line 0 has no file.
import { MS, seededNumbers, site, thread, writeDump, writeScratch } from "./dumps.mjs";

const MODULES = [
  { path: "/srv/app", build_id: "aa", program: true },
  { path: "/lib/libz.so", build_id: "bb" },
];
const NO_FUNCTION = "(no profiled function)";
const UNKNOWN_PATH = "(unknown path)";
const [PROGRAM, KERNEL, RUNNING, BLOCKED] = [0, 1, 3, 4];
const [PROFILED, START, CUT] = [0, 2, 3];
const [FIRST, NESTED, RECURSIVE] = [0, 1, 2];
const PHASES = ["load", "store"];

/** Returns the position of a key in a map, and calls `add` if the key is new. */
function intern(known, key, add) {
  if (!known.has(key)) known.set(key, add() - 1);
  return known.get(key);
}

class StackDump {
  file = writeScratch("stacks.c", "code();\n".repeat(120));
  sites = [];
  stacks = [];
  frames = [];
  names = [];
  threads = [];
  known = new Map();

  /** `firstLines` has the line on which each function begins. */
  constructor(firstLines) {
    this.firstLines = firstLines;
  }

  thread(name, tid) {
    this.threads.push({ name, tid, rows: [], samples: [], calls: [], known: new Map() });
    this.own = this.threads.at(-1);
    return this;
  }

  rowOf(path) {
    const cut = path.lastIndexOf("/");
    const [parent, name] = [cut < 0 ? -1 : this.rowOf(path.slice(0, cut)), path.slice(cut + 1)];
    const line = this.firstLines[name];
    const more = line ? { file: this.file, line } : name[0] !== "(" && { kind: "external" };
    const callee = intern(this.known, `site ${name}`, () => this.sites.push(site(name, more)));
    const calls = Number(name[0] !== "(");
    // A function whose name ends in a digit is a phase, where the root calls it.
    const above = this.own.rows[parent];
    const phase = above?.[0] === -1 && /\d$/.test(name) ? name.at(-1) % 2 : (above?.[9] ?? -1);
    const row = [parent, callee, calls, 0, 0, 0, 0, 0, 0, phase];
    return intern(this.own.known, path, () => this.own.rows.push(row));
  }

  /** Adds to a context's self time. */
  time(path, cpuMs, blockedMs = 0, noCoreMs = 0) {
    const row = this.own.rows[this.rowOf(path)];
    row[3] += Math.round(cpuMs * MS) + Math.round(blockedMs * MS) + Math.round(noCoreMs * MS);
    row[7] += Math.round(cpuMs * MS);
    row[8] += Math.round(noCoreMs * MS);
    return this;
  }

  count(path, calls) {
    this.own.rows[this.rowOf(path)][2] = calls;
    return this;
  }

  /** Makes the last sample say that its time is that of another context. */
  onPath(path) {
    this.own.samples.at(-1)[6] = this.rowOf(path);
    return this;
  }

  /** Returns the module and the address. An empty word is an unknown address. */
  placeOf(word) {
    if (!word) return [-1, 0];
    const module = Number(word.startsWith("z/"));
    const address = intern(this.known, word, () => {
      let caller = -1;
      for (const level of word.replace("z/", "").split(">")) {
        const [symbol, line] = level.split(":");
        const file = symbol === "grow" ? "/usr/include/vector.h" : this.file;
        const place = line !== "0" && { file, line: +line, function_line: this.firstLines[symbol] };
        caller = this.frames.push({ record: "frame", symbol, caller, ...place }) - 1;
      }
      const names = [[this.names.length, caller]];
      return this.names.push({ record: "names", ...MODULES[module], names });
    });
    return [module, address];
  }

  /** Each sample stands for a millisecond. */
  sample(path, count, stack, end = PROFILED, kind = PROGRAM) {
    const words = stack.split(" ");
    const place = this.placeOf(words.pop());
    let callers = -1;
    for (const word of words) {
      const link = [callers, ...this.placeOf(word)];
      callers = intern(this.known, link.join(), () => this.stacks.push(link));
    }
    this.own.samples.push([this.rowOf(path), ...place, kind, count, count * MS, -1, callers, end]);
    return this;
  }

  call(from, to, count, word, kind = RUNNING, role = FIRST, phase = undefined) {
    const [caller, callee] = [this.rowOf(from), this.rowOf(to)];
    const sample = [caller, ...this.placeOf(word), kind, count, count * MS, callee, role];
    this.own.calls.push([...sample, phase ?? this.own.rows[callee][9]]);
    return this;
  }

  /** Threads that are added later are another process's, with the same addresses. */
  write(name, process = {}) {
    const phase = { record: "phase", parent: -1, calls: 1, histogram: [[200, 1]] };
    const times = { inclusive_ns: MS, min_ns: MS, max_ns: MS };
    const records = [
      { record: "columns", names: ["cpu_ns", "no_core_ns", "phase"] },
      ...MODULES.map((module) => ({ record: "module", ...module })),
      ...this.sites,
      { record: "stacks", stacks: this.stacks },
      ...PHASES.map((each) => ({ record: "phase_path", parent: -1, name: each })),
      ...this.threads.splice(0).flatMap(({ name: threadName, tid, rows, samples, calls }) => [
        ...thread(threadName, rows, { tid }),
        ...PHASES.filter((_, i) => rows.some((row) => row[9] === i)).map((each) => ({
          ...phase,
          ...times,
          name: each,
        })),
        { record: "samples", samples },
        { record: "call_samples", call_samples: calls },
      ]),
      ...this.frames,
      ...this.names,
    ];
    return writeDump(name, records, "app", { sampled: true, ...process });
  }
}

/**
 * One second in all. `main` calls `burn` from lines 2 and 3 and sleeps on lines 4 and 5. Line 6
 * calls a library, and line 7 calls `burn` through code from a system header.
 */
export function callingDump() {
  return new StackDump({ main: 1, burn: 11, pack: 21, crunch: 31, grow: 1 })
    .thread("app", 81)
    .time("main", 200)
    .time("main/burn", 500)
    .time("main/usleep", 0, 300)
    .call("main", "main/burn", 100, "main:2")
    .call("main", "main/burn", 340, "main:3")
    .call("main", "main/burn", 60, "main:7>grow:4")
    .call("main", "main/usleep", 120, "main:4", BLOCKED)
    .call("main", "main/usleep", 180, "main:5", BLOCKED)
    .sample("main/burn", 500, "burn:12")
    .sample("main", 150, "main:6 z/pack:22 z/crunch:32")
    .sample("main", 50, "main:6")
    .write("calling");
}

/**
 * One second under --dwell-count=functions. `main` calls `burn`, and both call `mix`.
 */
export function countedDump() {
  const dump = new StackDump({ main: 1, burn: 11, mix: 21 }).thread("app", 81);
  dump.time(UNKNOWN_PATH, 1000);
  for (const [name, calls] of Object.entries({ main: 1, burn: 40, mix: 900 }))
    dump.count(`${UNKNOWN_PATH}/${name}`, calls);
  for (const path of ["main", "main/burn", "main/burn/mix", "main/mix"]) dump.count(path, 0);
  return dump
    .sample(UNKNOWN_PATH, 200, "burn:12")
    .onPath("main/burn")
    .sample(UNKNOWN_PATH, 500, "mix:22")
    .onPath("main/burn/mix")
    .sample(UNKNOWN_PATH, 300, "mix:22")
    .onPath("main/mix")
    .call("main", "main/burn", 700, "main:2")
    .call("main/burn", "main/burn/mix", 500, "burn:13")
    .call("main", "main/mix", 300, "main:3")
    .write("counted");
}

/** One second of a program that was never rebuilt, of which a tenth has stacks that were cut. */
export function plainDump({ hasLines = true } = {}) {
  const dump = new StackDump({ main: 1, find: 11, worker: 21 });
  const sample = (count, stack, end) =>
    dump.sample(NO_FUNCTION, count, hasLines ? stack : stack.replace(/\d+/g, "0"), end);
  dump.thread("app", 81).time(NO_FUNCTION, 800);
  sample(600, "main:2 find:12 z/strcmp:0", START);
  sample(200, "main:3 find:13", START);
  dump.thread("pool", 82).time(NO_FUNCTION, 200);
  sample(100, "worker:22", START);
  sample(100, "z/odd:0", CUT);
  return dump.write("plain", { plain: true });
}

/** A program without probes whose samples all lie below one chain of calls, each on its own path. */
export function deepStackDump(samples, depth) {
  const dump = new StackDump({}).thread("app", 81).time(NO_FUNCTION, samples);
  const chain = Array.from({ length: depth }, (_, i) => `g${i}:1`).join(" ");
  for (let i = 1; i <= samples; i++)
    dump.sample(NO_FUNCTION, 1, `${chain} h${i % 317}:1 leaf${Math.floor(i / 317)}:1`, START);
  return dump.write("deep-stacks", { plain: true });
}

const SEEDED_LINES = { f0: 1, f1: 11, f2: 21, f3: 31, f5: 51, mix: 61, pack: 71, grow: 1 };
const SEEDED_TAILS = [
  "",
  "",
  "",
  " z/memset:0",
  " z/pack:72 z/pack:73>mix:63 z/pack:72 z/memset:0",
];

/** Records one moment of a run as the runtime would. `f3` is kept and inlined, and `f4` external. */
function addSeededMoment(dump, below) {
  const path = ["f0"];
  const calls = [];
  let host = "";
  const nextWord = () =>
    `${host}${path.at(-1)}:${SEEDED_LINES[path.at(-1)] + 1 + below(2)}` +
    ["", "", ">mix:62", ">grow:4", ">mix:62>grow:5"][below(5)];
  let word = nextWord();
  while (path.length < 5 && below(4)) {
    const [from, callee] = [path.join("/"), `f${1 + below(5)}`];
    if (callee === "f3" && path.includes(callee)) break;
    const [recurs, nests] = [path.includes(callee), calls.some((call) => call.word === word)];
    const to = path.slice(0, path.concat(callee).indexOf(callee)).concat(callee).join("/");
    const role = recurs ? RECURSIVE : nests ? NESTED : FIRST;
    if (!recurs || !nests) calls.push({ from, to, word: callee === "f3" ? "" : word, role });
    path.push(callee);
    if (callee === "f4") break;
    host = callee === "f3" ? `${word}>` : "";
    word = nextWord();
  }

  const [context, count] = [path.join("/"), 1 + below(4)];
  const [ms, noCoreMs] = [count * (0.7 + below(600) / 997), below(300) / 991];
  const isBlocked = path.at(-1) === "f4" && below(3) > 0;
  const isCut = !isBlocked && below(12) === 0;
  dump.time(context, isBlocked ? 0 : ms, isBlocked ? ms : 0, noCoreMs);
  const phase = dump.own.rows[dump.rowOf(context)][9];
  for (const call of calls) {
    const kind = isBlocked ? BLOCKED : RUNNING;
    dump.call(call.from, call.to, count, isCut ? "" : call.word, kind, call.role, phase);
  }
  if (isBlocked) return;
  const tail = path.at(-1) === "f4" ? " z/f4:0" : SEEDED_TAILS[below(SEEDED_TAILS.length)];
  const stack = isCut ? "z/memset:0" : word + tail;
  dump.sample(context, count, stack, isCut ? CUT : PROFILED, below(6) ? PROGRAM : KERNEL);
}

/** Two processes of three threads, with phases, recursion, waits and stacks that were cut short. */
export function seededStackDumps() {
  const below = seededNumbers();
  const dump = new StackDump(SEEDED_LINES);
  return ["a", "b"].map((title, i) => {
    ["main", "pool", "pool"].forEach((name, j) => {
      dump.thread(name, 100 + 10 * i + j);
      for (let moment = 0; moment < 120; moment++) addSeededMoment(dump, below);
    });
    return dump.write(`stacks${i}`, { pid: 90 + i, title });
  });
}
