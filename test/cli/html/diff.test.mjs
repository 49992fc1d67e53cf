import assert from "node:assert/strict";
import { mkdirSync } from "node:fs";
import { pathToFileURL } from "node:url";
import {
  PHONE,
  clickFrame,
  colourAt,
  fill,
  hoverFrame,
  isInSight,
  namesOf,
  openAddress,
  press,
  reload,
  rowsOf,
  textOf,
  themeColour,
  writePage,
} from "./browser.mjs";
import {
  AWKWARD_NAMES,
  MS,
  attempt,
  dwell,
  awkwardDump,
  sampleDump,
  sampledDump,
  scratch,
  site,
  thread,
  tool,
  writeDump,
} from "./dumps.mjs";
import { cacheDump } from "./latency-dumps.mjs";
import { test, testInBoth } from "./suite.mjs";

/** `main` takes 10 ms, and calls each function of `callees`, given as its calls and milliseconds. */
function runDump(name, callees, more = {}) {
  const names = ["main", ...Object.keys(callees)];
  const sites = names.map((symbol) =>
    site(symbol, {
      file: `/${name.split("/")[0]}/app.c`,
      line: symbol === "added" ? 2 : 1,
      local: true,
    }),
  );
  const rows = Object.values(callees).map(([calls, ms], i) => [0, i + 1, calls, ms * MS]);
  return writeDump(name, [...sites, ...thread("t", [[-1, 0, 1, 10 * MS], ...rows])], "app", more);
}

/** With each function at its larger side, they are one second in all. */
const sides = () => [
  runDump("old", { slower: [5, 100], faster: [8, 250], steady: [1, 200], gone: [1, 90] }),
  runDump("new", { added: [2, 40], steady: [1, 210], faster: [4, 125], slower: [5, 400] }),
];

const openDiff = (t, ...args) => openAddress(t, writePage("diff", "--format", "html", ...args));

async function assertShade(page, share, row, shade) {
  assert.equal(await colourAt(page, share, row), await themeColour(page, `frame-${shade}`), shade);
}

testInBoth("frames are coloured by their change, and noise has no colour", async (t) => {
  const page = await openDiff(t, ...sides());
  for (const [share, shade, text] of [
    [0.2, "more-3", "slower app.c:1 inclusive time 100 ms → 400 ms (+300 ms, +300.0%)"],
    [0.5, "less-2", "faster app.c:1 inclusive time 250 ms → 125 ms (-125 ms, -50.0%)"],
    [0.8, "same", "steady app.c:1 inclusive time 200 ms → 210 ms (+10.0 ms, +5.0%)"],
    [0.9, "less-3", "gone app.c:1 inclusive time 90.0 ms → 0 ns"],
    [0.97, "more-3", "added app.c:2 inclusive time 0 ns → 40.0 ms"],
  ]) {
    await assertShade(page, share, 2, shade);
    assert.equal((await hoverFrame(page, share, 2)).slice(0, text.length), text);
  }
  await assertShade(page, 0.5, 1, "more-2");
  await press(page, "Bottom-up");
  await assertShade(page, 0.5, 2, "less-2");
});

test("of a function that changed, only the paths that did are coloured", async (t) => {
  const sites = ["a", "b", "shared"].map((name) => site(name));
  const [before, now] = [
    [200, 290],
    [700, 300],
  ].map(([viaA, viaB], i) => {
    const rows = [
      [-1, 0, 1, 0],
      [0, 2, 1, viaA * MS],
      [-1, 1, 1, 0],
      [2, 2, 1, viaB * MS],
    ];
    return writeDump(`paths${i}`, [...sites, ...thread("t", rows)], "app");
  });
  const page = await openDiff(t, before, now);
  await assertShade(page, 0.5, 2, "more-3");
  await assertShade(page, 0.9, 2, "same");
});

test("idle threads make it compare CPU time, and say so", async (t) => {
  const page = await openDiff(t, sampledDump({ idlers: 3 }), sampledDump({ idlers: 3 }));
  assert.equal(await textOf(page, "#metric [aria-pressed=true]"), "CPU");
  assert.match(await textOf(page, "#notes"), /^Several threads mostly waited/);
});

test("widths can be those of one side, or calls, and the view survives a reload", async (t) => {
  const page = await openDiff(t, ...sides());
  await press(page, "Old");
  assert.match(await hoverFrame(page, 0.38, 2), /^faster/);
  await press(page, "Calls", "#metric");
  await clickFrame(page, 0.1, 2);
  await reload(page);
  assert.match(await textOf(page, "#selection"), /^faster calls with callees 8 → 4 \(-4, -50.0%\)/);
  await assertShade(page, 0.5, 2, "less-2");
});

test("the table says why, is searched, and leads to a function's callers", async (t) => {
  const page = await openDiff(t, ...sides());
  assert.deepEqual(
    (await rowsOf(page, "Functions")).slice(0, 3).map((row) => row.join("|")),
    [
      "+300 ms|100 ms|400 ms|–|5|5|slower per call|slower app.c:1",
      "-125 ms|250 ms|125 ms|-4|8|4|called less often|faster app.c:1",
      "-90.0 ms|90.0 ms|–|-1|1|–|vanished|gone app.c:1",
    ],
  );
  await fill(page, "#search", "s*");
  assert.deepEqual(await namesOf(page, "Functions"), ["slower app.c:1", "steady app.c:1"]);
  await press(page, "slower", "#functions");
  assert.deepEqual(await rowsOf(page, "By caller"), [
    ["+300 ms", "100 ms", "400 ms", "–", "5", "5", "main app.c:1"],
  ]);
});

test("a folder's runs give their mean", async (t) => {
  mkdirSync(scratch("runs"));
  for (const [pid, ms] of [
    [1, 190],
    [2, 210],
  ]) {
    runDump(`runs/${pid}`, { work: [pid, ms] }, { pid, run: `box-${pid}-1` });
  }
  const page = await openDiff(t, runDump("old", { work: [1, 100] }), scratch("runs"));
  assert.match(await hoverFrame(page, 0.5, 2), /inclusive time 100 ms → 200 ms .* calls 1 → 1.5 /);
  assert.match(await textOf(page, "#facts"), /new: 950 ms wall, 2 runs/);
});

test("gates and choices are shown, and a failed gate still sets the exit status", async (t) => {
  const path = scratch("gates.html");
  const options = ["--fail-time", "50", "--fail-calls", "50", "--ignore", "gone", "-o", path];
  const { status } = attempt(tool("dwell"), ["diff", "--format", "html", ...options, ...sides()]);
  assert.equal(status, 1);
  const page = await openAddress(t, pathToFileURL(path).href);
  assert.match(
    await textOf(page, "#in-force"),
    /--fail-calls 50 passed. --fail-time 50 failed: slower \(time 100 ms → 400 ms\)$/,
  );
  assert.match(await textOf(page, "#notes"), /old: --ignore gone left out 90.0 ms/);
});

testInBoth("a gate on work gives the line and the path of each offender", async (t) => {
  const file = "/src/<img src=x>.c";
  const [before, now] = [1000, 3000].map((work) =>
    writeDump(
      `work${work}`,
      [
        { record: "columns", names: ["work"] },
        site("main"),
        site("check"),
        { record: "frame", symbol: "check", file, line: 22 },
        { record: "thread", name: "t", count: 1 },
        {
          record: "rows",
          rows: [
            [-1, 0, 1, MS, 0, 0, 0, 10],
            [0, 1, 2, MS, 0, 0, 0, work],
          ],
        },
        { record: "work", work: [[1, 0, work, 0]] },
      ],
      "app",
    ),
  );
  const path = scratch("work.html");
  const options = ["--format", "html", "--fail-work", "1", "--each", "check", "-o", path];
  assert.equal(attempt(tool("dwell"), ["diff", ...options, before, now]).status, 1);
  const page = await openAddress(t, pathToFileURL(path).href);
  assert.equal(
    await textOf(page, "#in-force"),
    "Work grew by 2,000 (+198.0%), mostly on this path: main › check --fail-work 1 failed: " +
      "The program app: 1,010 → 3,010; +2,000 on <img src=x>.c:22 in main › check " +
      "Each call of check: 500 → 1,500; +1,000 on <img src=x>.c:22 in main › check " +
      "--each judged 1 function.",
  );
  await press(page, "check", ".offender");
  assert.match(await textOf(page, ".figures"), /Self work 1,000 → 3,000/);
});

testInBoth("a gate that failed on CPU time gives that figure", async (t) => {
  const [before, now] = [100, 200].map((cpuMs) =>
    writeDump(
      `cpu${cpuMs}`,
      [
        { record: "columns", names: ["cpu_ns"] },
        site("main"),
        { record: "thread", name: "t", count: 1 },
        { record: "rows", rows: [[-1, 0, 1, 900 * MS, 0, 0, 0, cpuMs * MS]] },
      ],
      "app",
    ),
  );
  const path = scratch("cpu.html");
  attempt(tool("dwell"), [
    "diff",
    "--format",
    "html",
    "--fail-time",
    "10",
    "-o",
    path,
    before,
    now,
  ]);
  const page = await openAddress(t, pathToFileURL(path).href);
  assert.match(await textOf(page, ".gate"), /failed: the total \(CPU time 100 ms → 200 ms\)/);
  assert.match(await textOf(page, "#cause"), /^CPU time grew by 100 ms .* main$/);
  await press(page, "main", "#cause");
  assert.match(await textOf(page, ".figures"), /Self cpu 100 ms → 200 ms/);
});

testInBoth(
  "a function whose callee grew gives its inclusive growth, and that callee",
  async (t) => {
    const page = await openDiff(t, ...sides());
    assert.match(await textOf(page, "#cause"), /^Time grew by 135 ms .*: main › slower$/);
    await press(page, "main", "#functions");
    const text = await textOf(page, "[aria-label=Function]");
    assert.match(text, /Inclusive time 650 ms → 785 ms \(\+135 ms/);
    assert.match(
      text,
      /its self time is within the noise. Of its callees, slower changed most: \+300 ms/,
    );
    const [first] = await rowsOf(page, "By callee");
    assert.deepEqual(first, ["+300 ms", "100 ms", "400 ms", "–", "5", "5", "slower app.c:1"]);
  },
);

test("a callee is not said to have changed most if another did, within the noise", async (t) => {
  const before = runDump("noisy-old", { large: [1, 1000], small: [1, 20] });
  const now = runDump("noisy-new", { large: [1, 1080], small: [1, 60] });
  const page = await openDiff(t, before, now);
  assert.match(await textOf(page, "#selection"), /^time 1.03 s → 1.15 s /);
  await press(page, "main", "#functions");
  assert.match(
    await textOf(page, "[aria-label=Function]"),
    /Of the callees whose change exceeds the noise, small changed most: \+40.0 ms/,
  );
});

test("names stay text", async (t) => {
  const page = await openDiff(t, sampleDump(), awkwardDump());
  await press(page, AWKWARD_NAMES[2], "#functions");
  assert.equal(await textOf(page, "h2.name"), AWKWARD_NAMES[2]);
  assert.equal(await page.evaluate(() => window.ran ?? document.images.length), 0);
});

testInBoth("the percentiles are those that the command compares", async (t) => {
  const dumps = [
    cacheDump({ name: "before" }),
    cacheDump({ name: "after", usualMs: 6, rehashMs: 194 }),
  ];
  const page = await openAddress(t, writePage("diff", "--format", "html", ...dumps), PHONE);
  await press(page, "median or p99");
  await reload(page);
  const rows = await rowsOf(page, "Percentiles");
  const printed = dwell("diff", ...dumps)
    .split("\n\n")
    .find((block) => block.includes("old median"));
  assert.deepEqual(
    rows
      .filter(([change]) => change === "slower")
      .map(([, median, old, now, p99, oldP99, newP99, ...rest]) =>
        [old, now, median, oldP99, newP99, p99, ...rest].join(" "),
      ),
    printed
      .split("\n")
      .slice(1)
      .map((line) => line.trim().replace(/ +/g, " ").replace("[phase]", "phase")),
  );
  assert.ok(await isInSight(page, "[aria-label=Percentiles] td .name"));
  await press(page, "serve");
  const [[, median, , , p99]] = await rowsOf(page, "Percentiles");
  assert.deepEqual([median, p99], ["+196.8%", "0.0%"]);
});

test("a spread of one side alone is listed, and a diff without any has no such tab", async (t) => {
  const page = await openDiff(
    t,
    cacheDump({ name: "before" }),
    cacheDump({ name: "after", text: "<b>" }),
  );
  await press(page, "Percentiles");
  const changes = (await rowsOf(page, "Percentiles")).map((row) => `${row[0]} ${row.at(-1)}`);
  for (const wanted of ["new <b> phase", "vanished warm phase", "– load › batch phase"]) {
    assert.ok(changes.includes(wanted), `${wanted} in ${changes}`);
  }
  assert.doesNotMatch(await textOf(await openDiff(t, ...sides()), "nav"), /Percentiles/);
});
