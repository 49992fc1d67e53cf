import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { gunzipSync } from "node:zlib";
import {
  HUGE,
  attempt,
  awkwardDump,
  deepDump,
  dwell,
  run,
  sampleDump,
  sampledDump,
  scratch,
  tool,
} from "../html/dumps.mjs";
import { callingDump, plainDump, seededStackDumps } from "../html/stack-dumps.mjs";
import { workDump } from "../html/work-dumps.mjs";
import { exportTo, sorted, testEachDump } from "./profiles.mjs";

const pprof = (...args) => run(process.env.TOOL, ["tool", "pprof", ...args]);

function top(file, ...options) {
  const text = pprof("-top", "-nodecount=0", "-nodefraction=0", ...options, file);
  const rows = text.matchAll(/^ *(-?\d+)(?:ns|B)? +\S+% +\S+% +(-?\d+)(?:ns|B)? +\S+% +(.*)$/gm);
  return [...rows].map(([, flat, cum, name]) => ({ flat, cum, name }));
}

testEachDump("pprof", (file, { functions }) => {
  assert.ok(gunzipSync(readFileSync(file)).length > 0);
  assert.deepEqual(
    sorted(top(file, "-unit=ns").map(({ flat, cum }) => [flat, cum])),
    sorted(functions.filter((fn) => fn.inclusive_ns).map((fn) => [fn.self_ns, fn.inclusive_ns])),
  );
  assert.deepEqual(
    sorted(
      top(file, "-sample_index=calls")
        .map(({ flat }) => Number(flat))
        .filter(Boolean),
    ),
    sorted(functions.map((fn) => fn.calls).filter(Boolean)),
  );
});

test("instantiations and local functions keep names of their own", () => {
  const names = [sampleDump, awkwardDump].flatMap((dump) =>
    top(exportTo("pprof", dump()), "-unit=ns").map(({ name }) => name),
  );
  for (const name of ["scale<int>", "scale<double>", "helper (a.c:1)", "g<int>", "g<char>"]) {
    assert.ok(names.includes(name), name);
  }
});

test("externals have a tag, and counts are exact", () => {
  const file = exportTo("pprof", sampleDump({ scaleCalls: HUGE }));
  const [first] = top(file, "-unit=ns", "-tagfocus=kind=external");
  assert.deepEqual(first, { flat: "290000000", cum: "290000000", name: "read" });
  assert.match(pprof("-raw", file), new RegExp(`${HUGE} +110000000:`));
});

test("sample types keep their indexes, and the metric chooses the default", () => {
  const types = (...options) =>
    /^Samples:\n(.*)$/m.exec(pprof("-raw", exportTo("pprof", sampledDump(), ...options)))[1];
  assert.equal(types(), "calls/count time/nanoseconds[dflt] cpu/nanoseconds wait/nanoseconds");
  assert.equal(
    types("--metric=cpu"),
    "calls/count time/nanoseconds cpu/nanoseconds[dflt] wait/nanoseconds",
  );
  const [first] = top(exportTo("pprof", sampledDump(), "--metric=wait"), "-unit=ns");
  assert.deepEqual(first, { flat: "250000000", cum: "250000000", name: "poll" });
});

/** The flat amounts by `function file:line`. */
const flatsByLine = (file, ...options) =>
  Object.fromEntries(
    top(file, "-lines", ...options)
      .filter(({ flat }) => flat !== "0")
      .map(({ name, flat }) => [name.replace(/ \/.*\//, " "), Number(flat)]),
  );

test("sampled time stands on its lines, and calls and waits on the first", () => {
  const file = exportTo("pprof", sampledDump());
  const cpu = { "work sampled.c:4": 3e8, "work sampled.c:5": 1e8, "work sampled.c:6": 6e8 };
  assert.deepEqual(flatsByLine(file, "-unit=ns", "-sample_index=cpu"), cpu);
  assert.deepEqual(flatsByLine(file, "-unit=ns"), { ...cpu, poll: 25e7 });
  assert.deepEqual(flatsByLine(file, "-unit=ns", "-sample_index=wait"), { poll: 25e7 });
  assert.deepEqual(flatsByLine(file, "-sample_index=calls"), { "work sampled.c:4": 3, poll: 5 });
  assert.match(pprof("-list=work", file), /^ *600ms +600ms +6: +return mix\(x\);$/m);
});

test("an inside row has lines of its own, unless it is hidden", () => {
  const flats = (...options) => {
    const file = scratch("inside.pb.gz");
    const command = ["export", "--format=pprof", "--inside", "-o", file, sampledDump()];
    assert.equal(attempt(tool("dwell"), [...command, ...options]).status, 0);
    return flatsByLine(file, "-unit=ns", "-sample_index=cpu");
  };
  const rest = { "work sampled.c:5": 1e8, memset: 2e8, "[kernel]": 1e8 };
  assert.deepEqual(flats(), { ...rest, "mix sampled.c:2": 6e8 });
  assert.deepEqual(flats("--hide=mix"), { ...rest, "work sampled.c:6": 6e8 });
  assert.deepEqual(flats("--focus=mix"), { "mix sampled.c:2": 6e8 });
});

/** The cumulative amounts in milliseconds, by `function:line`. */
const cumsByLine = (file, ...options) =>
  Object.fromEntries(
    top(file, "-lines", "-unit=ns", ...options)
      .filter(({ name, cum }) => cum !== "0" && name.includes(":"))
      .map(({ name, cum }) => [name.replace(/ \/.*:/, ":"), cum / 1e6]),
  );

test("a callee's time stands on the line that called it", () => {
  const cpu = { "main:2": 100, "main:3": 340, "main:6": 200, "main:7": 60, "burn:12": 500 };
  const wait = { "main:4": 120, "main:5": 180 };
  const file = exportTo("pprof", callingDump());
  assert.deepEqual(cumsByLine(file, "-sample_index=cpu"), cpu);
  assert.deepEqual(cumsByLine(file, "-sample_index=wait"), wait);
  assert.match(pprof("-list=main", file), /^ *\. +340ms +3:/m);
  const inside = { ...cpu, ...wait, "pack:22": 150, "crunch:32": 150 };
  assert.deepEqual(cumsByLine(exportTo("pprof", callingDump(), "--inside")), inside);
});

test("a program that was never rebuilt has its calling lines", () => {
  assert.deepEqual(cumsByLine(exportTo("pprof", plainDump())), {
    "main:2": 600,
    "main:3": 200,
    "find:12": 600,
    "find:13": 200,
    "worker:22": 100,
  });
});

test("lines leave each function's totals as they are, whatever the choices", () => {
  const file = scratch("chosen.pb.gz");
  const [dump] = seededStackDumps();
  for (const choices of [[], ["--hide=f2", "--hide=mix"], ["--focus=pack"], ["--ignore=f5"]]) {
    const options = ["--inside", ...choices, dump];
    const command = ["export", "--format=pprof", "-o", file, ...options];
    assert.equal(attempt(tool("dwell"), command).status, 0);
    const { functions } = JSON.parse(dwell("export", "--format=json", ...options));
    for (const kind of ["cpu", "wait"]) {
      const [self, inclusive] = [`self_${kind}_ns`, `inclusive_${kind}_ns`];
      const rows = top(file, "-unit=ns", `-sample_index=${kind}`);
      assert.deepEqual(
        sorted(rows.map(({ flat, cum }) => [flat, cum])),
        sorted(functions.filter((fn) => fn[inclusive]).map((fn) => [fn[self], fn[inclusive]])),
      );
    }
  }
});

test("library functions are tagged with their module", () => {
  const file = exportTo("pprof", sampledDump(), "--inside");
  const [first] = top(file, "-unit=ns", "-tagfocus=module=libc");
  assert.deepEqual(first, { flat: "200000000", cum: "200000000", name: "memset" });
});

test("the heap has the sample types that pprof has options for", () => {
  const dump = fileURLToPath(new URL("../dumps/heap.dwell", import.meta.url));
  const file = exportTo("pprof", dump, "--metric=live-bytes");
  const flats = (...options) =>
    Object.fromEntries(top(file, ...options).map(({ name, flat }) => [name, Number(flat)]));
  const expected = (main, parse, evict, rest) => ({
    main,
    parse,
    ...(evict && { evict }),
    "(no profiled function)": rest,
  });
  assert.deepEqual(flats("-alloc_objects"), expected(1, 40, 2, 1));
  assert.deepEqual(flats("-alloc_space", "-unit=B"), expected(100, 8000, 500, 900));
  assert.deepEqual(flats("-inuse_space", "-unit=B"), expected(100, 6000, -2500, 900));
  assert.deepEqual(flats("-sample_index=peak_space", "-unit=B"), expected(100, 7000, 0, 900));
  assert.match(pprof("-raw", file), / inuse_space\/bytes\[dflt\] /);
});

test("a tree whose stacks would take gigabytes is refused", () => {
  const { status, stderr } = attempt(tool("dwell"), [
    "export",
    "--format=pprof",
    deepDump(100_000),
  ]);
  assert.equal(status, 2);
  assert.match(stderr, /too deep for pprof.*5,000,050,000 frames/);
});

test("work stands on its lines", () => {
  const rows = top(exportTo("pprof", workDump()), "-sample_index=work", "-lines");
  assert.deepEqual(
    rows
      .filter(({ flat }) => flat !== "0")
      .map(({ flat, name }) => `${name.split(":").at(-1)} ${flat}`),
    ["7 8500", "3 2100", "9 2000", "6 1500", "1 490", "2 10"],
  );
});
