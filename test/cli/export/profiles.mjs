// What each export is tried on, and dwell's own figures to compare it with.
import { createRequire } from "node:module";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import {
  awkwardDump,
  dwell,
  randomDump,
  run,
  sampleDump,
  sampledDump,
  scratch,
  tool,
} from "../html/dumps.mjs";
import { seededStackDumps } from "../html/stack-dumps.mjs";

/** Loads from the npm packages that test/cli/html holds. */
export const require = createRequire(new URL("../html/package.json", import.meta.url));

function realDump() {
  const source = fileURLToPath(new URL("program.cpp", import.meta.url));
  run(tool("dwell-c++"), ["-O1", source, "-o", "program"]);
  run(scratch("program"), [], { env: { DWELL_OUT: "real.dwell", DWELL_CLOCK: "precise" } });
  return scratch("real.dwell");
}

export function exportTo(format, dump, ...options) {
  dwell("export", "--format", format, "-o", scratch(format), dump, ...options);
  return scratch(format);
}

/**
 * Has `check(file, profile)` read the export of each kind of dump, and of those named on the
 * command line. `profile` is the JSON export.
 */
export function testEachDump(format, check) {
  const kinds = [
    ["a known tree", sampleDump],
    ["awkward names", awkwardDump],
    ["random recursion", () => randomDump(2000, 30)],
    ["a real program", realDump],
    ["sampled lines", sampledDump],
    ["inside rows", sampledDump, "--inside"],
    ["calling lines", () => seededStackDumps()[0]],
    ...process.argv.slice(2).map((path) => [path, () => path]),
  ];
  for (const [kind, makeDump, ...options] of kinds) {
    test(`${format} agrees with dwell on ${kind}`, () => {
      const dump = makeDump();
      check(
        exportTo(format, dump, ...options),
        JSON.parse(dwell("export", "--format", "json", dump, ...options)),
      );
    });
  }
}

/** Figures in an order that does not depend on names, which each format spells its own way. */
export const sorted = (figures) => figures.map(String).sort();

export const sumOf = (rows, field) => rows.reduce((sum, row) => sum + row[field], 0);

/** Each context's depth, from 1. */
export function depthsOf({ contexts }) {
  const depths = [];
  for (const { parent } of contexts) depths.push(parent === null ? 1 : depths[parent] + 1);
  return depths;
}
