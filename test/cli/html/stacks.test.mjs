// What the stacks of samples add to the page.
import assert from "node:assert/strict";
import { statSync } from "node:fs";
import {
  colourAt,
  hoverFrame,
  jump,
  namesOf,
  openAddress,
  openPage,
  press,
  rowsOf,
  textOf,
  themeColour,
  writePage,
} from "./browser.mjs";
import { callingDump, countedDump, deepStackDump, plainDump } from "./stack-dumps.mjs";
import { test } from "./suite.mjs";

const listed = async (page) =>
  (await rowsOf(page, "Source"))
    .filter(([inclusive]) => inclusive)
    .map((row) => row.join("|").replace("code();", "").trim());

const callingLinesIn = (page, label) =>
  page.$$eval(`[aria-label=${label}] tbody tr`, (rows) =>
    rows.map((row) => row.querySelector(".links")?.textContent.trim()),
  );

test("a line has the time of its calls and waits, and leads to its callee", async (t) => {
  const page = await openPage(t, callingDump());
  await press(page, "main", "#functions");
  assert.deepEqual(await listed(page), [
    "100 ms||2| burn",
    "340 ms||3| burn",
    "120 ms||4| usleep",
    "180 ms||5| usleep",
    "200 ms|50.0 ms|6| pack 75.0%",
    "60.0 ms||7| grow",
  ]);
  await press(page, "pack", "[aria-label=Source]");
  assert.deepEqual(await listed(page), ["150 ms||22| crunch"]);
  await jump(page, "view=function&function=main&metric=wait");
  assert.deepEqual(await listed(page), ["120 ms||4| usleep", "180 ms||5| usleep"]);
});

test("the Lines tab leads with inclusive time", async (t) => {
  const page = await openPage(t, callingDump(), { hash: "#view=lines" });
  assert.deepEqual((await rowsOf(page, "Sampled lines")).slice(0, 3), [
    ["500 ms", "50.0%", "500 ms", "burn", "stacks.c:12 code();"],
    ["340 ms", "34.0%", "–", "main", "stacks.c:3 code(); burn "],
    ["200 ms", "20.0%", "50.0 ms", "main", "stacks.c:6 code(); pack 75.0% "],
  ]);
});

test("callers and callees give the calling lines, outside system headers", async (t) => {
  const page = await openPage(t, callingDump(), { hash: "#view=function&function=burn" });
  const toBurn = "stacks.c:3 340 ms stacks.c:2 100 ms stacks.c:7 60.0 ms";
  assert.deepEqual(await callingLinesIn(page, "Callers"), [toBurn]);
  await press(page, "stacks.c:2");
  assert.match(await textOf(page, ".source [aria-current]"), /^100 ms 2 /);
  await press(page, "Inside rows");
  assert.deepEqual(await callingLinesIn(page, "Callees"), [
    toBurn,
    "stacks.c:5 180 ms stacks.c:4 120 ms",
    "stacks.c:6 150 ms",
  ]);
});

test("a program that was never rebuilt has a page with nothing about calls", async (t) => {
  const page = await openPage(t, plainDump());
  assert.deepEqual((await rowsOf(page, "Functions")).slice(0, 2), [
    ["600 ms", "60.0%", "600 ms", "strcmp library libz.so"],
    ["200 ms", "20.0%", "800 ms", "find stacks.c:11"],
  ]);
  assert.equal(await textOf(page, "nav"), "Profile Lines Threads Dark");
  assert.equal(await textOf(page, "#controls"), "CPU");
  assert.equal(await textOf(page, "#metric [aria-pressed=true]"), "CPU");
  assert.match(await textOf(page, "#facts"), /2 threads not rebuilt$/);
  assert.match(await textOf(page, "#notes"), /A rebuild with .* adds exact calls/);
  assert.doesNotMatch(await hoverFrame(page, 0.1, 1), /calls/);
  assert.match(await hoverFrame(page, 0.1, 3), /^find stacks.c:11 inclusive 800 ms/);
  assert.notEqual(await colourAt(page, 0.1, 3), await themeColour(page, "frame-library"));
  assert.equal(await colourAt(page, 0.1, 4), await themeColour(page, "frame-library"));
  await press(page, "find", "#functions");
  assert.deepEqual(await listed(page), ["600 ms||12| strcmp", "200 ms|200 ms|13|"]);
  assert.deepEqual(await rowsOf(page, "Callers"), [["800 ms", "100.0%", "main stacks.c:1"]]);
});

test("without line tables, such a page says how to get them", async (t) => {
  const page = await openPage(t, plainDump({ hasLines: false }), { hash: "#view=lines" });
  assert.match(await textOf(page, "[aria-label=Lines]"), /compile the program with -g\./);
});

test("stacks that were cut short have a frame, and a share of the chosen samples", async (t) => {
  const page = await openPage(t, plainDump());
  assert.match(await textOf(page, "#notes"), /10%.*cut short, mostly in odd,/);
  await jump(page, "thread=pool");
  assert.match(await textOf(page, "#notes"), /50%.*cut short/);
  assert.ok((await namesOf(page, "Functions")).includes("[cut short] library"));
  await jump(page, "thread=app");
  assert.doesNotMatch(await textOf(page, "#notes"), /cut short/);
});

test("where only functions are counted, paths show no calls", async (t) => {
  const page = await openPage(t, countedDump());
  const callsOfMix = async () =>
    (await rowsOf(page, "Functions")).find((row) => row.at(-1).startsWith("mix")).slice(-3, -1);
  assert.deepEqual(await callsOfMix(), ["900", "889 µs"]);
  assert.match(await textOf(page, "#notes"), /Calls by path need the default level/);
  assert.match(await hoverFrame(page, 0.1, 2), /^burn stacks.c:11 inclusive 700 ms/);
  await press(page, "mix", "#functions");
  assert.deepEqual(await rowsOf(page, "Callers"), [
    ["500 ms", "62.5%", "–", "burn stacks.c:11"],
    ["300 ms", "37.5%", "–", "main stacks.c:1"],
    ["~0 ns", "0.0%", "900", "(unknown path)"],
  ]);
  for (const choice of ["focus=burn", "ignore=burn"]) {
    await jump(page, choice);
    assert.deepEqual(await callsOfMix(), ["–", "–"], choice);
  }
  await jump(page, "metric=calls&view=function&function=burn");
  assert.match(await textOf(page, ".figures"), /^Calls 40 \(4.3%\).* with callees –/);
});

test("nor do the paths of a diff", async (t) => {
  const dump = countedDump();
  const page = await openAddress(t, writePage("diff", "--format", "html", dump, dump));
  assert.match(await hoverFrame(page, 0.1, 2), /^burn (?!.*calls)/);
  await jump(page, "view=function&function=mix");
  assert.match(await textOf(page, ".figures"), /Calls 900/);
  assert.match(await textOf(page, "[aria-label='By caller']"), /^(?!.*calls).*burn/i);
});

test("a sample takes as much of the page below a deep stack as below a shallow one", () => {
  const sizeOf = (...shape) => statSync(new URL(writePage("html", deepStackDump(...shape)))).size;
  const [shallow, deep] = [2, 200].map((depth) => sizeOf(600, depth) - sizeOf(100, depth));
  assert.ok(deep < 1.2 * shallow, `${deep} bytes against ${shallow}`);
});
