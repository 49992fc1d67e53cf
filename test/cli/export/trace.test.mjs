// Chrome DevTools' own trace engine reads the timeline of a real program.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { run, scratch, tool } from "../html/dumps.mjs";
import { exportTo, require } from "./profiles.mjs";

// The engine is written for Chrome, and needs this as it loads.
globalThis.DOMRect ??= class {};
const { TraceModel } = await import(pathToFileURL(require.resolve("@paulirish/trace_engine")));

const source = fileURLToPath(new URL("timeline.c", import.meta.url));
run(tool("dwell-cc"), ["-O1", "-pthread", source, "-o", "timeline"]);
run(scratch("timeline"), [], { env: { DWELL_TIMELINE: "1M", DWELL_OUT: "last.dwell" } });
const { traceEvents } = JSON.parse(readFileSync(exportTo("trace", scratch("timeline.dwell"))));

const model = TraceModel.Model.createWithAllHandlers();
await model.parse(traceEvents);
const [{ threads }] = model.parsedTrace().data.Renderer.processes.values();

/** Each slice that Chrome would draw, as its track's name and its path of slices. */
const drawn = [...threads.values()].flatMap(({ name, tree }) => {
  const walk = ({ entry, children }, above) => {
    const path = `${above} > ${entry.name}`;
    return [{ path, entry }, ...children.flatMap((child) => walk(child, path))];
  };
  return [...(tree?.roots ?? [])].flatMap((root) => walk(root, name.replace(/ \(\d+\)/, "")));
});
const at = (path) => drawn.filter((slice) => slice.path === path).map(({ entry }) => entry);

test("Chrome drops no slice", () => {
  assert.equal(drawn.length, traceEvents.filter(({ ph }) => ph === "X").length);
});

test("calls nest in their phase and in one another", () => {
  assert.equal(at("timeline > play > frame").length, 200);
  assert.equal(at("timeline > play > frame > draw").length, 200);
  const sleeps = at("timeline > play > frame > usleep");
  assert.equal(sleeps.filter(({ dur }) => dur >= 100).length, 200);
});

test("a phase that crosses a call has a track of its own", () => {
  assert.equal(at("worker > start").length, 1);
  assert.deepEqual(at("worker phases > across")[0].args, { subject: 'a "b"' });
});

test("an open call is marked", () => {
  assert.deepEqual(at("timeline > hang")[0].args, { open: true });
});

test("sampled stacks fill the time between the calls", () => {
  const spins = at("timeline sampled > ~main > ~spin");
  assert.ok(spins.reduce((sum, { dur }) => sum + dur, 0) > 50_000);
});

test("a counter runs up to its total", () => {
  assert.deepEqual(
    traceEvents.filter(({ ph }) => ph === "C").map(({ args }) => args.value),
    Array.from({ length: 201 }, (_, i) => i + 1),
  );
});
