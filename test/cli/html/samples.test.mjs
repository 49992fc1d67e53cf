import assert from "node:assert/strict";
import { colourAt, hoverFrame, openPage, press, rowsOf, textOf, themeColour } from "./browser.mjs";
import { sampledDump } from "./dumps.mjs";
import { test } from "./suite.mjs";

test("CPU time and waiting stand beside self time", async (t) => {
  const page = await openPage(t, sampledDump());
  assert.deepEqual(await rowsOf(page, "Functions"), [
    ["1.00 s", "80.0%", "1.00 s", "–", "1.25 s", "250 ms", "3", "417 ms", "work sampled.c:4"],
    ["250 ms", "20.0%", "–", "250 ms", "250 ms", "–", "5", "50.0 ms", "poll external"],
  ]);
  assert.match(await hoverFrame(page, 0.1, 2), /poll.*self wait 250 ms/);
  assert.equal(await textOf(page, "#notes"), null);
});

test("idle threads make the page open on CPU time, with the waits beneath", async (t) => {
  const page = await openPage(t, sampledDump({ idlers: 3 }));
  assert.equal(await textOf(page, "#metric [aria-pressed=true]"), "CPU");
  assert.match(await textOf(page, "#notes"), /Several threads mostly waited/);
  assert.match(await hoverFrame(page, 0.95, 1), /^work/);
  assert.deepEqual(await rowsOf(page, "Largest waits"), [
    ["250 ms", "100.0%", "8", "poll external"],
  ]);
});

test("inside rows have a colour, a kind and a module, and no calls", async (t) => {
  const page = await openPage(t, ["--inside", sampledDump()]);
  const rows = await rowsOf(page, "Functions");
  assert.deepEqual(
    rows.map((row) => [row[0], row[6], row[8]]),
    [
      ["600 ms", "–", "mix inlined sampled.c:1"],
      ["250 ms", "5", "poll external"],
      ["200 ms", "–", "memset library libc.so.6"],
      ["100 ms", "3", "work sampled.c:4"],
      ["100 ms", "–", "[kernel] library"],
    ],
  );
  assert.equal(await colourAt(page, 0.2, 2), await themeColour(page, "frame-inlined"));
  assert.equal(await colourAt(page, 0.6, 2), await themeColour(page, "frame-library"));
  assert.match(await hoverFrame(page, 0.6, 2), /^memset library, libc.so.6 inclusive 300 ms/);
  await press(page, "mix");
  assert.deepEqual((await rowsOf(page, "Source"))[1], ["600 ms", "600 ms", "2", "  return x * x;"]);
});

test("a sampled line leads to its function, which shows what was inlined", async (t) => {
  const page = await openPage(t, sampledDump());
  await press(page, "Lines");
  assert.deepEqual(await rowsOf(page, "Sampled lines"), [
    ["600 ms", "48.0%", "–", "work", "sampled.c:6   return mix(x); mix "],
    ["600 ms", "48.0%", "600 ms", "mix in work", "sampled.c:2   return x * x;"],
    ["100 ms", "8.0%", "100 ms", "work", "sampled.c:5   x += 1;"],
  ]);
  await press(page, "sampled.c:2");
  assert.deepEqual(
    (await rowsOf(page, "Source")).filter(([inclusive]) => inclusive),
    [
      ["100 ms", "100 ms", "5", "  x += 1;"],
      ["600 ms", "", "6", "  return mix(x); mix "],
      ["600 ms", "600 ms", "2", "  return x * x;"],
    ],
  );
  assert.match(
    await textOf(page, "[aria-label=Source]"),
    /20% is in libraries.*10% is in the kernel/,
  );
});

test("code from a system header counts for the line that it was inlined on", async (t) => {
  const page = await openPage(t, sampledDump({ mixFile: "/usr/include/mix.h" }));
  await press(page, "Lines");
  assert.deepEqual(await rowsOf(page, "Sampled lines"), [
    ["600 ms", "48.0%", "600 ms", "work", "sampled.c:6   return mix(x); mix "],
    ["100 ms", "8.0%", "100 ms", "work", "sampled.c:5   x += 1;"],
  ]);
  const figures = async () => (await rowsOf(page, "Source")).filter(([inclusive]) => inclusive);
  await press(page, "sampled.c:6");
  assert.deepEqual(await figures(), [
    ["100 ms", "100 ms", "5", "  x += 1;"],
    ["600 ms", "600 ms", "6", "  return mix(x); mix "],
  ]);
  await press(page, "mix");
  assert.deepEqual(await figures(), [["600 ms", "600 ms", "2", ""]]);
});

test("the page says why there are no samples", async (t) => {
  const page = await openPage(t, sampledDump({ process: { no_samples: "no <timer>" } }));
  assert.equal(await textOf(page, "#notes"), "No samples: no <timer>.");
});
