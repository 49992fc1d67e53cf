// The page applies choices by itself. These tests hold it to what the command prints.
import assert from "node:assert/strict";
import { jump, openPage, rowsOf, textOf } from "./browser.mjs";
import { MS, dwell, site, thread, writeDump } from "./dumps.mjs";
import { seededDumps } from "./server-dumps.mjs";
import { test, testInBoth } from "./suite.mjs";

const CHOICES = [
  "metric=wall",
  "metric=cpu&inside=1",
  "metric=wait&thread=pool",
  "metric=calls&hide=f3",
  "metric=wall&thread=111&thread=main&process=b",
  "metric=cpu&process=92&inside=1&hide=mix",
  "metric=wall&process=pid 90&thread=100&focus=f[23]",
  "metric=wall&focus=f0&hide=f0&hide=f9",
  "metric=wall&ignore=f2&focus=f1*&hide=f11",
  "metric=cpu&inside=1&focus=memset&focus=f5",
  "metric=wall&inside=1&ignore=mix&hide=[kernel]",
];

const FIGURE = /~?\d[\d.,]*( (ns|µs|ms|s)\b)?/g;

function optionsOf(settings) {
  return [...new URLSearchParams(settings)].flatMap(([name, value]) =>
    name === "inside" ? ["--inside"] : [`--${name}`, value],
  );
}

const figuresIn = (text) => text.match(FIGURE) ?? [];

/** The terminal leaves out some columns, so its figures must be among the page's, in order. */
function assertAmong(printed, shown, message) {
  const left = [...shown];
  const found = printed.filter((figure) => left.splice(0, left.indexOf(figure) + 1).length);
  assert.deepEqual(found, printed, `${message}: ${shown.join(" | ")}`);
}

/** Compares the rows whose names `pattern` finds. */
function assertSameRows(report, rows, pattern, message) {
  const printed = report.split("\n").filter((line) => /^ *[~\d]/.test(line) && pattern.test(line));
  const nameOf = (text) => pattern.exec(text)[1];
  const shown = new Map(rows.map((row) => [nameOf(`  ${row.at(-1)}`), row.slice(0, -1).join("|")]));
  assert.deepEqual([...shown.keys()].sort(), printed.map(nameOf).sort(), message);
  for (const line of printed) {
    const figures = figuresIn(line.slice(0, pattern.exec(line).index));
    assertAmong(figures, figuresIn(shown.get(nameOf(line))), `${message} ${nameOf(line)}`);
  }
}

const NAME = / {2}(f\d+|mix|memset|\[kernel\]|\(hidden\))/;

test("functions, the heading and what was left out are as the report has them", async (t) => {
  const dumps = seededDumps();
  const page = await openPage(t, dumps);
  for (const settings of CHOICES) {
    await jump(page, settings);
    const report = dwell("report", "--top", "0", ...optionsOf(settings), ...dumps);
    const [heading, table] = report.split("\n\n");
    const rows = await rowsOf(page, "Functions");
    const isCounted = ([calls]) => !settings.includes("calls") || calls !== "–";
    assertSameRows(table, rows.filter(isCounted), NAME, settings);

    const [facts, ...choices] = heading.replace(/ +/g, " ").split("\n");
    assert.ok(facts.includes(await textOf(page, "#facts")), `${settings}: ${facts}`);
    const effects = (text) => text.match(/(gave|left out) .*?(calls|nothing|%\))\.(?= |$)/g);
    assert.deepEqual(
      effects(await textOf(page, "#in-force")),
      effects(choices.join(" ")),
      settings,
    );
  }
});

test("lines are as the listing has them", async (t) => {
  const dumps = seededDumps();
  const page = await openPage(t, dumps);
  for (const settings of CHOICES.filter((each) => !/calls|focus=f0/.test(each))) {
    await jump(page, `${settings}&view=lines`);
    const options = [...optionsOf(settings), ...dumps];
    const listing = dwell("lines", "--top", "0", "--threshold", "0", ...options);
    const printedAt = (line) =>
      listing.split("\n").filter((text) => new RegExp(` ${line} *$`).test(text));
    const sampled = await rowsOf(page, "Sampled lines");
    assert.ok(sampled.length > 0, settings);
    for (const [self, , , , place] of sampled.filter(([cpu]) => cpu !== "–")) {
      const figures = printedAt(/:(\d+)/.exec(place)[1]).map((text) => figuresIn(text)[0]);
      assert.ok(figures.includes(self), `${settings}: ${self} at ${place} in\n${listing}`);
    }
    for (const row of (await textOf(page, "[aria-label=Lines]"))
      ? await rowsOf(page, "Lines")
      : []) {
      const [self, inclusive, hits] = [row[0], row.at(-3), row.at(-2)];
      const [printed] = printedAt(/:(\d+)/.exec(row.at(-1))[1]);
      assertAmong(hits === "0" ? [hits] : [hits, self, inclusive], figuresIn(printed), settings);
    }
  }
});

testInBoth("times are rounded and marked as the report does, at every edge", async (t) => {
  const times = [0, 9, 999, 1125, 1375, 9995, 10_250, 99_950, 100_500, 999_499, 999_500, 1234e9];
  const sites = times.map((_, i) => site(`f${i}`));
  for (const calls of [1, 4, 1000]) {
    const rows = times.map((ns, i) => [-1, i, calls, ns, 0, i % 2 ? ns : 0, i % 2]);
    const dump = writeDump("edges", [...sites, ...thread("main", rows, { wall_ns: MS })]);
    const page = await openPage(t, dump);
    const [, table] = dwell("report", "--top", "0", dump).split("\n\n");
    assertSameRows(table, await rowsOf(page, "Functions"), NAME, `${calls} calls`);
  }
});
