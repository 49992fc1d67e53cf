import assert from "node:assert/strict";
import { jump, namesOf, openPage, press, rowsOf, textOf } from "./browser.mjs";
import { dwell, scratch } from "./dumps.mjs";
import { test } from "./suite.mjs";
import { workDump } from "./work-dumps.mjs";

const linesOf = async (page, label) => (await rowsOf(page, label)).map((row) => row.join("|"));
const sourceOf = (page) =>
  page.$$eval(".source tr", (rows) =>
    rows.map((row) =>
      [...row.cells]
        .slice(0, -1)
        .map((cell) => cell.textContent)
        .join("|"),
    ),
  );
const open = (t, options, hash) =>
  openPage(t, [workDump(options), "--source-root", scratch("")], { hash });

test("work has a column beside time, and ranks without rough marks", async (t) => {
  const page = await open(t);
  assert.match(await textOf(page, "#facts"), /1,003 calls 14.6 k work/);
  assert.match(await textOf(page, "#functions thead"), /Work/);
  assert.match(await textOf(page, "body"), /too short for samples/);
  await press(page, "Work", "#metric");
  assert.match(await textOf(page, "#selection"), /^14,600 work in all/);
  assert.deepEqual(await namesOf(page, "Functions"), [
    "scan work.cpp:5",
    "main work.cpp:1",
    "step work.cpp:9",
  ]);
  assert.doesNotMatch(await textOf(page, "body"), /~|samples/);
});

test("the work of each function is as the command has it, under every choice", async (t) => {
  const page = await open(t);
  for (const settings of [
    "inside=1",
    "phase=load&inside=1",
    "thread=pool",
    "inside=1&focus=find_if",
    "inside=1&hide=find_if&ignore=step",
    "hide=scan",
  ]) {
    await jump(page, `metric=work&${settings}`);
    const options = [...new URLSearchParams(settings)].flatMap(([name, value]) =>
      name === "inside" ? ["--inside"] : [`--${name}`, value],
    );
    const { functions } = JSON.parse(
      dwell("export", "--format=json", "--metric=work", ...options, workDump()),
    );
    assert.deepEqual(
      (await rowsOf(page, "Functions")).map(([work]) => work),
      functions.map(({ work }) => work.toLocaleString("en-US")),
      settings,
    );
  }
});

test("lines have their work and calls in a run without a sample", async (t) => {
  const page = await open(t, {}, "#view=lines");
  const figuresOf = async () =>
    (await rowsOf(page, "Counted lines")).map(([work, , calls]) => `${work}|${calls}`);
  assert.deepEqual(await figuresOf(), [
    "8,500|40",
    "3,000|40",
    "2,100|700",
    "2,000|–",
    "1,500|–",
    "10|2",
  ]);
  await press(page, "work.cpp:7");
  assert.deepEqual(await sourceOf(page), [
    ...["Work|Calls|Line", "||5", "1,500||6", "8,500|40|7", "||8"],
    ...["Work|Calls|Line", "3,000|40|10"],
  ]);
  await jump(page, "view=lines&phase=load");
  assert.deepEqual(await figuresOf(), ["8,500|40", "3,000|40", "500|–"]);
  await jump(page, "view=lines");
  await press(page, "work.cpp:3");
  assert.match(await textOf(page, "body"), /19% of its own work has no known line/);
});

test("sampled lines have their work beside their time", async (t) => {
  const page = await open(t, { isSampled: true }, "#view=lines");
  await press(page, "work.cpp:9");
  assert.deepEqual(await sourceOf(page), [
    "Inclusive|Self CPU|Work|Calls|Line",
    "50.0 ms|50.0 ms|2,000||9",
  ]);
  await press(page, "Work", "#metric");
  assert.deepEqual(await sourceOf(page), ["Work|Calls|Line", "2,000||9"]);
});

test("phases and threads have their work", async (t) => {
  const page = await open(t, {}, "#view=phases");
  assert.match((await linesOf(page, "Phases"))[0], /\|9,000\|/);
  await press(page, "Work", "#metric");
  assert.deepEqual(await linesOf(page, "Phases"), ["9,000|61.6%|1|load"]);
  await press(page, "Threads");
  assert.deepEqual(await linesOf(page, "Threads"), ["14,000|1|app", "600|1|pool"]);
});
