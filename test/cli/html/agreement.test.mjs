// The page selects and adds figures, and fills in phrases. These tests hold it to what the command
// prints.
import assert from "node:assert/strict";
import { jump, namesOf, openPage, rowsOf, textOf } from "./browser.mjs";
import { MS, dwell, run, sampledDump, site, thread, tool, writeDump } from "./dumps.mjs";
import { cacheDump, seededLatencyDumps } from "./latency-dumps.mjs";
import { poolDump, seededDumps } from "./server-dumps.mjs";
import { countedDump, plainDump, seededStackDumps } from "./stack-dumps.mjs";
import { test, testInBoth } from "./suite.mjs";

const CHOICES = [
  "metric=wall",
  "metric=cpu&inside=1",
  "metric=wait&thread=pool",
  "metric=calls&hide=f3",
  "metric=wall&thread=main&process=b",
  "metric=wait&thread=111&process=b (pid 91)",
  "metric=cpu&process=92&inside=1&hide=mix",
  "metric=wall&process=pid 90&thread=100&focus=f[23]",
  "metric=wall&focus=f0&hide=f0&hide=f9",
  "metric=wall&ignore=f2&focus=f1*&hide=f11",
  "metric=cpu&inside=1&focus=memset&focus=f5",
  "metric=wall&inside=1&ignore=mix&hide=[kernel]",
];

const PHASE_CHOICES = [
  "metric=wall&phase=parse",
  "metric=cpu&phase=write&inside=1",
  "metric=calls&phase=r*&phase=write&thread=pool",
  "metric=wall&phase=*&thread=pool&process=b",
  "metric=blocking&process=b&hide=f3",
  "metric=blocking&phase=read",
  "metric=wait&phase=write&process=92&focus=f3",
  "metric=wall&phase=read&ignore=f2&hide=f1*",
];

const HEAP_CHOICES = [
  "metric=allocs",
  "metric=alloc-bytes&thread=pool&hide=f3",
  "metric=live-bytes",
  "metric=live-bytes&thread=111&ignore=f2",
  "metric=live-bytes&phase=read&focus=f3",
  "metric=peak-bytes&phase=parse&process=b",
];

const STACK_CHOICES = [
  "metric=wall",
  "metric=cpu&inside=1&thread=pool",
  "metric=wait&process=b&thread=main",
  "metric=no-core&hide=f2",
  "metric=wall&phase=load",
  "metric=cpu&phase=store&ignore=f5&process=a",
  "metric=wall&focus=f3",
  "metric=wall&focus=f[12]&ignore=f4&hide=f3",
  "metric=wait&hide=f3",
  "metric=wall&inside=1&focus=mix&focus=f5",
  "metric=cpu&inside=1&focus=pack&hide=mix",
  "metric=wall&inside=1&ignore=memset&hide=pack",
];

const FIGURE = /~?\d[\d.,]*( (ns|µs|ms|s)\b)?/g;
const SIGNED_FIGURE = /[-~]?\d[\d.,]*( (ns|µs|ms|s|[kMG]?B)\b)?/g;

function optionsOf(settings) {
  return [...new URLSearchParams(settings)].flatMap(([name, value]) =>
    name === "inside" ? ["--inside"] : [`--${name}`, value],
  );
}

const figuresIn = (text) => text.match(FIGURE) ?? [];
const signedFiguresIn = (text) => text.match(SIGNED_FIGURE) ?? [];

/** The terminal leaves out some columns, so its figures must be among the page's, in order. */
function assertAmong(printed, shown, message) {
  const left = [...shown];
  const found = printed.filter((figure) => left.splice(0, left.indexOf(figure) + 1).length);
  assert.deepEqual(found, printed, `${message}: ${shown.join(" | ")}`);
}

/** Compares the rows whose names `pattern` finds. */
function assertSameRows(report, rows, pattern, message) {
  const printed = report.split("\n").filter((line) => /^ *[-~\d]/.test(line) && pattern.test(line));
  const nameOf = (text) => pattern.exec(text)[1];
  const shown = new Map(rows.map((row) => [nameOf(`  ${row.at(-1)}`), row.slice(0, -1).join("|")]));
  assert.deepEqual([...shown.keys()].sort(), printed.map(nameOf).sort(), message);
  for (const line of printed) {
    const figures = signedFiguresIn(line.slice(0, pattern.exec(line).index));
    assertAmong(figures, signedFiguresIn(shown.get(nameOf(line))), `${message} ${nameOf(line)}`);
  }
}

const NAME =
  / {2}(f\d+|main|burn|\(unknown path\)|mix|memset|pack|grow|\[kernel\]|\[cut short\]|\(hidden\))/;

async function assertAsReported(t, dumps, allSettings) {
  const page = await openPage(t, dumps);
  for (const settings of allSettings) {
    await jump(page, settings);
    const report = dwell("report", "--top", "0", ...optionsOf(settings), ...dumps);
    const blocks = report.split("\n\n");
    const [heading, table] = [blocks[0], blocks.find((block) => / function$/m.test(block))];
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
}

test("functions, the heading and what was left out are as the report has them", (t) =>
  assertAsReported(t, seededDumps(), CHOICES));

test("so are those of threads whose names differ only in their digits", (t) =>
  assertAsReported(t, seededDumps({ threadNames: ["main", "pool-9", "pool-10"] }), [
    "metric=cpu&thread=pool-*&inside=1",
    "metric=wall&thread=pool-9&thread=pool-10&process=b",
  ]));

test("inside rows that nest are as the report has them", (t) =>
  assertAsReported(t, seededStackDumps(), STACK_CHOICES));

test("functions that are only counted are as the report has them", (t) =>
  assertAsReported(
    t,
    [countedDump()],
    ["metric=wall", "metric=cpu&hide=burn", "metric=wall&ignore=burn"],
  ));

test("phases and blocking give what the report has", (t) =>
  assertAsReported(t, seededLatencyDumps(), PHASE_CHOICES));

test("the metrics of the heap give what the report has", (t) =>
  assertAsReported(t, seededLatencyDumps({ hasHeap: true }), HEAP_CHOICES));

test("threads that no one name chooses have the sum of what the command gives each", async (t) => {
  const dumps = seededDumps();
  const page = await openPage(t, dumps, { hash: "#thread=111&thread=main&inside=1&metric=wall" });
  const sums = new Map();
  for (const name of ["111", "main"]) {
    const json = dwell("export", "--format", "json", "--inside", "--thread", name, ...dumps);
    for (const each of JSON.parse(json).functions)
      sums.set(each.name, (sums.get(each.name) ?? 0) + each.self_ns);
  }
  const rows = await rowsOf(page, "Functions");
  assert.equal(rows.length, sums.size);
  for (const row of rows) {
    const ms = sums.get(row.at(-1).split(" ")[0]) / MS;
    assert.equal(row[0].replace("~", ""), `${ms.toPrecision(3)} ms`, row.at(-1));
  }
});

/** The terminal's text on one line, with the names that the page has for its options. */
function printedWords(...args) {
  const controls = { "--metric wall": "Wall", "--phase": "Phase", "--focus": "Focus" };
  Object.assign(controls, { "--ignore": "Ignore", "--hide": "Hide" });
  const text = dwell(...args).replace(/\s+/g, " ");
  return Object.entries(controls).reduce((all, pair) => all.replaceAll(...pair), text);
}

test("the ranking, the largest waits and their notes are the report's", async (t) => {
  const dump = poolDump();
  const page = await openPage(t, dump);
  const rankings = [];
  for (const settings of [
    ...["", "phase=crunch", "thread=idle", "thread=main", "hide=poll"],
    ...["ignore=idler", "ignore=idler&ignore=query", "focus=crunch"],
  ]) {
    await jump(page, `${settings}&search=`);
    const report = dwell("report", ...optionsOf(settings), dump);
    const ranking = report.includes("metric: cpu") ? "CPU" : "Wall";
    rankings.push(ranking);
    assert.equal(await textOf(page, "#metric [aria-pressed=true]"), ranking, settings);
    const notes = /Several threads.*?waits\.|\S+ \S+ of CPU time is .*?\(~\)\.|Workers that.*?s\./g;
    const printed = printedWords("report", ...optionsOf(settings), dump).match(notes);
    const shown = (await textOf(page, "body")).match(notes);
    assert.deepEqual(shown?.sort(), printed?.sort(), settings);
    const waits = report.split("largest waits\n")[1]?.match(/^ *~?\d.*/gm) ?? [];
    const rows = (await textOf(page, "[aria-label='Largest waits']"))
      ? await rowsOf(page, "Largest waits")
      : [];
    assert.deepEqual(
      rows.map((row) => figuresIn(row.slice(0, -1).join("|"))),
      waits.slice(0, rows.length || undefined).map((line) => figuresIn(line).slice(0, 3)),
      settings,
    );
  }
  assert.deepEqual(rankings, ["CPU", "Wall", "CPU", "Wall", "CPU", "CPU", "Wall", "Wall"]);
});

test("each thread has the times that `--by thread` gives it under a choice", async (t) => {
  const dumps = seededLatencyDumps();
  const page = await openPage(t, dumps);
  for (const settings of [
    "phase=parse",
    "ignore=f2",
    "inside=1&focus=mix",
    "inside=1&ignore=mix",
  ]) {
    const chosen = `${settings}&metric=wall&process=90&thread=main`;
    await jump(page, `${chosen}&view=threads`);
    const report = dwell("report", "--by", "thread", ...optionsOf(chosen), ...dumps);
    const [, ...printed] = /^main .*? {2}(.*) wall {2}(.*) CPU/m.exec(report);
    assert.deepEqual((await rowsOf(page, "Threads"))[0].slice(0, 2), printed, settings);
  }
});

test("the notes on phases, slow calls and the rest of a function are the terminal's", async (t) => {
  const [cache, sampled, plain] = [cacheDump(), sampledDump(), plainDump()];
  const [stacks] = seededStackDumps();
  for (const [dump, view, command, settings, pattern] of [
    [cache, "phases", "phases", "metric=cpu", /Phases have only.*?\./],
    [cache, "phases", "phases", "hide=serve", /Phases and counters.*?\./],
    [cache, "phases", "phases", "thread=saver", /None under.*?\./],
    [cache, "phases", "phases", "phase=load", /Phase leaves out .*? older dump/],
    [cache, "slowest", "slowest", "phase=load", /Phase, Focus.*?calls\./],
    [cache, "slowest", "slowest", "metric=wait", /Calls are ranked.*?\./],
    [sampled, "function&function=work", "lines", "", /Of its own.*?kernel\./],
    [sampled, "function&function=work", "lines", "inside=1&ignore=[[]k*", /Of its own.*?\)\./],
    [stacks, "function&function=f0", "lines", "", /Of its own.*?known line\./],
    [stacks, "lines", "lines", "thread=main&ignore=f1", /\d+% of the sampled time.*?unknown/],
    [plain, "", "report", "", /not rebuilt/],
    [plain, "", "report", "", /A rebuild.*?time\./],
  ]) {
    const page = await openPage(t, dump, { hash: `#${settings}&view=${view}` });
    const words = printedWords(command, ...optionsOf(settings), dump);
    assert.match(words, pattern);
    assert.equal(pattern.exec(await textOf(page, "body"))?.[0], pattern.exec(words)[0]);
  }
});

test("the heap of each phase is as `dwell phases` has it", async (t) => {
  const dumps = seededLatencyDumps({ hasHeap: true });
  const page = await openPage(t, dumps);
  for (const settings of HEAP_CHOICES) {
    await jump(page, `${settings}&view=phases`);
    const printed = dwell("phases", "--threshold", "0", ...optionsOf(settings), ...dumps)
      .split("\n")
      .filter((line) => /^ *-?\d.* (parse|read|write)$/.test(line));
    assert.deepEqual(
      (await rowsOf(page, "Phases")).map((row) => signedFiguresIn(row.join("|"))),
      printed.map(signedFiguresIn),
      settings,
    );
  }
});

/** The spreads that `dwell slowest` prints, each with its name, figures and the texts of its calls. */
function printedSpreads(args) {
  const env = { ...process.env, COLUMNS: "300" };
  const text = run(tool("dwell"), ["slowest", "--top", "0", ...args], { env });
  const start = /^(?=\S.*\n +[\d,]+ calls {2}min)/m;
  return text
    .split(start)
    .slice(1)
    .map((block) => {
      const [[title, figures], ...calls] = block.split("\n\n").map((each) => each.split("\n"));
      const isCall = ([, occasion]) => /^ {2}at \d/.test(occasion);
      return {
        name: title.split("  ")[0],
        figures: figuresIn(figures.replace("p99", "")),
        calls: calls.filter(isCall),
      };
    });
}

/** The terminal leaves out the small paths, so each of its rows must be one of the page's. */
async function assertSameCall(page, [headline, occasion, , ...paths], message) {
  assert.equal(await textOf(page, ".headline"), headline, message);
  const facts = await textOf(page, "[aria-label='Slow call'] .figures");
  assertAmong(figuresIn(occasion), figuresIn(facts), message);
  const rows = (await rowsOf(page, "Paths")).map((row) =>
    figuresIn(row.slice(0, -1).join("|")).join(),
  );
  const lines = paths.filter((each) => /^ +[-+~\d]/.test(each));
  assert.ok(lines.length > 0 || headline.includes("no profiled function"), message);
  for (const line of lines) {
    const times = figuresIn(line)
      .filter((figure) => figure.endsWith("s"))
      .join();
    assert.ok(
      rows.some((row) => row.startsWith(times)),
      `${message}: ${line} in ${rows.join(" | ")}`,
    );
  }
}

test("spreads and slow calls are as `dwell slowest` has them", async (t) => {
  const dumps = seededLatencyDumps();
  const page = await openPage(t, dumps);
  const addressesIn = (label) =>
    page.$$eval(`[aria-label="${label}"] td a`, (all) => all.map(({ hash }) => hash));
  for (const settings of [
    "",
    "thread=111&hide=f0",
    "ignore=f[1247]",
    ...PHASE_CHOICES.filter((each) => /phase/.test(each)),
  ]) {
    await jump(page, `${settings}&view=slowest`);
    const printed = printedSpreads([...optionsOf(settings), ...dumps]);
    const listed = await rowsOf(page, "Timed functions and phases");
    assert.deepEqual(
      listed.map((row) => [row.at(-1).replace(/ \S+$/, ""), ...row.slice(2, 7)]),
      printed.map(({ name, figures }) => [name, ...figures]),
      settings,
    );
    for (const [i, address] of (await addressesIn("Timed functions and phases")).entries()) {
      const { name, calls } = printed[i];
      await jump(page, address);
      const causes = calls.map(([headline]) => headline.replace(/^.*?: /, ""));
      assert.deepEqual(await namesOf(page, "Slowest calls"), causes, `${settings} ${name}`);
      if (calls.length === 0) continue;
      await jump(page, (await addressesIn("Slowest calls"))[0]);
      await assertSameCall(page, calls[0], `${settings} ${name}`);
    }
  }
});

const timesIn = (text) => figuresIn(text).filter((figure) => figure.endsWith("s"));

/** Returns the listing. The terminal names a line's largest callees, with rounder shares. */
async function assertSameSampledLines(page, dumps, settings) {
  await jump(page, `${settings}&view=lines&rows.sampled=9999`);
  const listing = run(
    tool("dwell"),
    ["lines", "--top", "0", "--threshold", "0", ...optionsOf(settings), ...dumps],
    { env: { ...process.env, COLUMNS: "300" } },
  );
  const rows = (await rowsOf(page, "Sampled lines")).filter(([inclusive]) => inclusive !== "–");
  const printed = [...listing.matchAll(/^ *(~?[\d.]+ .?s) +[\d.]+ (.*?) (\d+)(?: {2}(.*))?$/gm)];
  assert.deepEqual(
    rows.map((row) => `${/:(\d+)/.exec(row[4])[1]} ${row[0]}`).sort(),
    printed.map(([, inclusive, , line]) => `${line} ${inclusive}`).sort(),
    settings,
  );
  for (const [text, inclusive, others, line, source = ""] of printed) {
    const callees = [...(/\[(.*)\]/.exec(source)?.[1].matchAll(/(\w+)(?: (\d+)%)?/g) ?? [])];
    const isAlike = ([shown, , self, , place]) =>
      shown === inclusive &&
      place.includes(`:${line}`) &&
      (self === "–" || /wait|no-core/.test(settings) || self === timesIn(others)[0]) &&
      callees.every(([, name, percent]) => {
        const found = new RegExp(` ${name} (?:([\\d.]+)%)?`).exec(place);
        const share = found ? Number(found[1] ?? 100) : NaN;
        return percent ? Math.abs(share - percent) < 0.6 : share > 94;
      });
    assert.ok(rows.some(isAlike), `${settings}: ${text} in\n${rows.join("\n")}`);
  }
  return listing;
}

test("the lines of stacks, and their callees, are as the listing has them", async (t) => {
  for (const [dumps, allSettings] of [
    [seededStackDumps(), STACK_CHOICES],
    [[countedDump()], ["metric=wall", "metric=wall&focus=burn"]],
    [[plainDump()], ["metric=wall", "metric=cpu&thread=app&hide=find", "metric=cpu&focus=find"]],
  ]) {
    const page = await openPage(t, dumps);
    for (const settings of allSettings)
      assert.match(await assertSameSampledLines(page, dumps, settings), /\d {2}code/, settings);
  }
});

test("a function's lines have the times of `source_lines`", async (t) => {
  const dumps = seededStackDumps();
  const page = await openPage(t, dumps);
  for (const settings of STACK_CHOICES.filter((each) => !/wait|no-core|focus=pack/.test(each))) {
    const json = JSON.parse(dwell("export", "--format", "json", ...optionsOf(settings), ...dumps));
    const field = settings.includes("cpu") ? "inclusive_cpu_ns" : "inclusive_ns";
    const lines = json.source_lines.filter((line) => !line.inlined && line[field] > 0);
    assert.ok(lines.length > 0, settings);
    await jump(page, `${settings}&view=lines&rows.sampled=9999`);
    const rows = await rowsOf(page, "Sampled lines");
    for (const line of lines) {
      const { name } = json.functions[line.function];
      const row = rows.find((each) => each[3] === name && each[4].includes(`:${line.line} `));
      const [, amount, unit] = /([\d.]+) (.*)/.exec(row[0]);
      const ns = amount * { s: 1e9, ms: 1e6, µs: 1e3 }[unit];
      assert.ok(Math.abs(ns / line[field] - 1) < 0.005, `${settings}: ${row} for ${line[field]}`);
    }
  }
});

test("lines are as the listing has them", async (t) => {
  const dumps = seededDumps();
  const page = await openPage(t, dumps);
  for (const settings of CHOICES.filter((each) => !/calls|focus=f0/.test(each))) {
    const listing = await assertSameSampledLines(page, dumps, settings);
    const printedAt = (line) =>
      listing.split("\n").filter((text) => new RegExp(` ${line} *(\\[.*)?$`).test(text));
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
