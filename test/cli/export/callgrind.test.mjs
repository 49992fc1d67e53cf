import assert from "node:assert/strict";
import { test } from "node:test";
import { deepDump, run, sampleDump, sampledDump } from "../html/dumps.mjs";
import { plainDump } from "../html/stack-dumps.mjs";
import { workDump } from "../html/work-dumps.mjs";
import { exportTo, sorted, sumOf, testEachDump } from "./profiles.mjs";

// callgrind_annotate only warns about a line that it cannot read, so `run` treats a warning as a
// failure.
const annotate = (file, ...options) =>
  run(process.env.TOOL, ["--threshold=100", "--show-percs=no", "--auto=no", ...options, file], {
    cwd: "/",
  });

const numberOf = (digits) => Number(digits.replaceAll(",", ""));

function costs(file, ...options) {
  const table = annotate(file, ...options).split("file:function")[1];
  return [...table.matchAll(/^ *([\d,]+) +\S/gm)].map(([, cost]) => numberOf(cost)).filter(Boolean);
}

testEachDump("callgrind", (file, { functions }) => {
  const total = sumOf(functions, "self_ns");
  const field = (name) => functions.map((fn) => fn[name]).filter(Boolean);
  assert.equal(numberOf(/([\d,]+) +PROGRAM TOTALS/.exec(annotate(file))[1]), total);
  assert.deepEqual(sorted(costs(file)), sorted(field("self_ns")));
  assert.deepEqual(
    sorted(costs(file, "--inclusive=yes")),
    sorted([total, ...field("inclusive_ns")]),
  );

  // Each paragraph lists one function's callers. A call that was only open counts as one.
  const calls = annotate(file, "--tree=caller", "--inclusive=yes")
    .split("\n\n")
    .map((text) => [...text.matchAll(/^ *[\d,]+ +< .* \(([\d,]+)x\)/gm)])
    .filter((callers) => callers.length)
    .map((callers) => callers.reduce((sum, [, count]) => sum + numberOf(count), 0));
  assert.deepEqual(sorted(calls), sorted(functions.map((fn) => fn.calls || 1)));
});

test("time and calls stand at their lines", () => {
  const text = annotate(exportTo("callgrind", sampleDump()), "--auto=yes");
  assert.match(text, /^ *20,000,000 +int parse\(int fd\)/m);
  assert.match(text, /^ *80,000,000 +int sum =/m);
  assert.match(text, /^ *100,000,000 +while \(read.*\n *200,000,000 +=> \?\?\?:read \(30x\)/m);
});

test("sampled time stands on its lines", () => {
  const text = annotate(exportTo("callgrind", sampledDump()), "--auto=yes");
  assert.match(text, /^ *100,000,000 +x \+= 1;\n *600,000,000 +return mix/m);
});

test("work stands on its lines, with what was inlined there", () => {
  const text = annotate(exportTo("callgrind", workDump(), "--metric=work"), "--auto=yes");
  assert.match(text, /^ *1,500 +fill\(items\);\n *8,500 +std::find_if/m);
});

test("a call stands on the line where samples found it", () => {
  const text = annotate(exportTo("callgrind", plainDump()), "--auto=yes");
  assert.match(text, /600,000,000 +=> .*:find \(1x\)\n.*code.*\n *200,000,000 +=> .*:find \(1x\)/);
});

test("a tree 100,000 deep counts its time once", () => {
  const inclusive = costs(exportTo("callgrind", deepDump(100_000)), "--inclusive=yes");
  assert.deepEqual(inclusive, [100_000_000, 100_000_000, 99_999_000, 1000]);
});
