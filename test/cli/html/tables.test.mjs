import assert from "node:assert/strict";
import { mkdirSync, readFileSync, renameSync } from "node:fs";
import {
  PHONE,
  isInSight,
  jump,
  namesOf,
  openPage,
  press,
  reload,
  rowsOf,
  textOf,
} from "./browser.mjs";
import {
  HUGE,
  MS,
  sampleDump,
  sampledDump,
  scratch,
  site,
  thread,
  writeDump,
  writeScratch,
} from "./dumps.mjs";
import { cacheDump } from "./latency-dumps.mjs";
import { test, testInBoth } from "./suite.mjs";

test("the function table sorts by any column, either way", async (t) => {
  const page = await openPage(t, sampleDump());
  const sortBy = async (name) => {
    await press(page, name, "#functions");
    return (await rowsOf(page, "Functions"))[0].at(-1);
  };
  assert.deepEqual((await rowsOf(page, "Functions")).slice(0, 2), [
    ["290 ms", "29.0%", "290 ms", "–", "35", "8.29 ms", "read external"],
    ["200 ms", "20.0%", "400 ms", "200 ms", "10", "40.0 ms", "parse app.c:2"],
  ]);
  assert.equal(await sortBy("Inclusive"), "main app.c:8");
  assert.equal(await sortBy("Inclusive"), "helper b.c:1");
  assert.equal(await sortBy("Calls"), "scale<int>");
  assert.equal(await sortBy("Function"), "even");
});

test("a function leads to its callers, its callees and its lines", async (t) => {
  const page = await openPage(t, sampleDump());
  await press(page, "read");
  assert.deepEqual(await rowsOf(page, "Callers"), [
    ["200 ms", "69.0%", "30", "parse app.c:2"],
    ["90.0 ms", "31.0%", "5", "render render.c:7"],
  ]);
  await press(page, "parse");
  assert.deepEqual(await rowsOf(page, "Callees"), [["200 ms", "50.0%", "30", "read external"]]);
  assert.deepEqual(await rowsOf(page, "Source"), [
    ["", "", "", "2", "int parse(int fd) {"],
    ["10", "80.0 ms", "80.0 ms", "3", "  int sum = fd < 0 ? '<' : 0; // </script>"],
    ["40", "100 ms", "300 ms", "4", "  while (read(fd, &sum, 1)) {}"],
    ["", "", "", "5", "  return sum;"],
    ["", "", "", "6", "}"],
  ]);
  await press(page, "main");
  await reload(page);
  assert.deepEqual(await rowsOf(page, "Callers"), [
    ["950 ms", "100.0%", "1", "(start of a thread)"],
  ]);
  assert.deepEqual((await rowsOf(page, "Source"))[1], ["9", "  return parse(0);"]);
  await press(page, "render");
  assert.match(await textOf(page, "[aria-label=Source]"), /is missing \(No such file/);
});

test("without a recorded end, a function is listed up to its last line with a figure", async (t) => {
  const file = writeScratch("old.c", "step();\n".repeat(20));
  const sites = [site("f", { file, line: 2 }), site("f", { kind: "line", file, line: 9 })];
  const rows = [-1, 0].map((parent, callee) => [parent, callee, 1, MS]);
  const dump = writeDump("old", [...sites, ...thread("main", rows)]);
  const page = await openPage(t, dump, { hash: "#view=function&function=f" });
  const numbers = (await rowsOf(page, "Source")).map((row) => row.at(-2));
  assert.equal(numbers.join(" "), "2 3 4 5 6 7 8 9");
});

/** The characters of an element that no box around it cuts off, nor the window's sides. */
function uncutText(page, selector) {
  return page.$eval(selector, (target) => {
    let text = "";
    const texts = document.createTreeWalker(target, NodeFilter.SHOW_TEXT);
    for (let node; (node = texts.nextNode());) {
      let [left, right] = [0, innerWidth];
      for (let box = node.parentElement; box; box = box.parentElement) {
        if (getComputedStyle(box).overflowX === "visible") continue;
        const edges = box.getBoundingClientRect();
        [left, right] = [Math.max(left, edges.left), Math.min(right, edges.right)];
      }
      const range = new Range();
      for (let i = 0; i < node.length; i++) {
        range.setStart(node, i);
        range.setEnd(node, i + 1);
        const letter = range.getBoundingClientRect();
        if (letter.left > left - 1 && letter.right < right + 1) text += node.data[i];
      }
    }
    return text;
  });
}

testInBoth("a long name loses its outermost scope first, in every table", async (t) => {
  const long = `first::${"outer::".repeat(40)}Near::last(a::b)`;
  const renamed = (dump, name) =>
    writeScratch("long.dwell", readFileSync(dump, "utf8").replaceAll(`"${name}"`, `"${long}"`));
  for (const [dump, name, hash, label] of [
    [sampledDump(), "work", "", "Functions"],
    [sampledDump(), "mix", "#view=lines", "Sampled lines"],
    [cacheDump(), "serve", "#view=slowest", "Timed functions and phases"],
  ]) {
    const page = await openPage(t, renamed(dump, name), { hash });
    const shown = await uncutText(page, `[aria-label="${label}"] .function .name[title^=first]`);
    assert.match(shown, /^(?!first).*::Near::last(\(a::b\))?$/, label);
  }
});

test("source is found under --source-root, and a changed file is named as such", async (t) => {
  const dump = sampleDump();
  mkdirSync(scratch("moved"));
  renameSync(scratch("app.c"), scratch("moved/app.c"));
  const page = await openPage(t, ["--source-root", scratch("moved"), dump]);
  await press(page, "parse");
  assert.match(await textOf(page, "[aria-label=Source]"), /return sum;/);

  writeScratch("moved/app.c", "return sum;\n".repeat(9));
  const later = await openPage(t, ["--source-root", scratch("moved"), dump]);
  await press(later, "parse");
  const shown = await textOf(later, "[aria-label=Source]");
  assert.match(shown, /has changed since/);
  assert.doesNotMatch(shown, /return sum;/);
});

test("lines keep their figures with --no-source", async (t) => {
  const page = await openPage(t, ["--no-source", sampleDump()]);
  await press(page, "parse");
  assert.deepEqual((await rowsOf(page, "Source"))[1], ["40", "100 ms", "300 ms", "4", ""]);
});

test("warnings, lines, phases, subjects, counters and threads are shown", async (t) => {
  const page = await openPage(t, sampleDump());
  assert.equal(await textOf(page, "#facts"), "950 ms wall 4 threads 968 calls clock: precise");
  assert.equal(await textOf(page, "#warnings"), "1 warning phase 'link' was never ended");
  await press(page, "Lines");
  assert.match(
    (await rowsOf(page, "Lines"))[0].join("|"),
    /^100 ms\|10.0%\|300 ms\|40\|app.c:4 +while/,
  );
  await press(page, "Phases");
  assert.deepEqual(
    (await rowsOf(page, "Phases")).map((row) => [...row.slice(0, 5), row.at(-1)]),
    [
      ["600 ms", "63.2%", "200 ms", "2", "300 ms", "compile"],
      ["400 ms", "42.1%", "400 ms", "4", "100 ms", "lex"],
      ["160 ms", "16.8%", "160 ms", "1", "160 ms", "link"],
    ],
  );
  assert.match(await textOf(page, "[aria-label=Phases]"), /Unattributed: 190 ms \(20.0%\)/);
  assert.deepEqual(await rowsOf(page, "Subjects"), [["600 ms", "63.2%", "2", "300 ms", "a.x10"]]);
  await press(page, "Counters");
  assert.deepEqual(await rowsOf(page, "Counters"), [
    ["-9,223,372,036,854,775,808", "balance"],
    ["9,007,199,254,740,993", "tokens"],
  ]);
  await press(page, "Threads");
  assert.deepEqual(await namesOf(page, "Threads"), ["app", "pool"]);
  await page.keyboard.type("/odd");
  assert.equal((await rowsOf(page, "Functions")).length, 1);
});

test("a thread's wait is told apart: blocked, or without a core", async (t) => {
  const times = { cpu_ns: 10 * MS, waited_ns: 30 * MS };
  const dump = writeDump("waits", [site("f"), ...thread("main", [[-1, 0, 1, 100 * MS]], times)]);
  const page = await openPage(t, dump, { hash: "#view=threads" });
  assert.equal(
    await textOf(page, "#other-view table"),
    "Wall CPU Blocked No core Threads Thread 100 ms 10.0 ms 60.0 ms 30.0 ms 1 main",
  );
});

testInBoth("phases sort among their siblings, and stay nested", async (t) => {
  const page = await openPage(t, sampleDump(), { hash: "#view=phases" });
  await press(page, "Inclusive", "[aria-label=Phases]");
  assert.deepEqual(await namesOf(page, "Phases"), ["link", "compile", "lex"]);
  await press(page, "Calls", "[aria-label=Phases]");
  assert.deepEqual(await namesOf(page, "Phases"), ["compile", "lex", "link"]);
});

testInBoth("a link to a line scrolls there, as does its address", async (t) => {
  const file = writeScratch("long.c", `void f() {\n${"  step();\n".repeat(400)}}\n`);
  const sites = [
    site("f", { file, line: 1, end_line: 402 }),
    site("f", { kind: "line", file, line: 300 }),
  ];
  const rows = [
    [-1, 0, 1, MS],
    [0, 1, 1, MS],
  ];
  const page = await openPage(t, writeDump("line", [...sites, ...thread("main", rows)]));
  await press(page, "Lines");
  await press(page, "long.c:300");
  assert.equal(await textOf(page, "tr[aria-current] a"), "300");
  assert.ok(await isInSight(page, "tr[aria-current] a"));
  await reload(page);
  assert.ok(await isInSight(page, "tr[aria-current] a"));
});

/** The figures of the tables in sight that are not whole, with something cut off or laid over. */
function cutFigures(page) {
  return page.$$eval("tbody td:not(.text)", (cells) =>
    cells
      .filter((cell) => {
        if (!cell.checkVisibility() || !cell.textContent) return false;
        const range = new Range();
        range.selectNodeContents(cell);
        const { left, right, y, height } = range.getBoundingClientRect();
        const isOwn = (x) => cell.contains(document.elementFromPoint(x, y + height / 2));
        return !isOwn(left + 1) || !isOwn(right - 1);
      })
      .map((cell) => cell.textContent),
  );
}

testInBoth("in a narrow window every table shows its names and its whole figures", async (t) => {
  const views = ["lines", "phases", "counters", "threads", "function&function=parse"];
  for (const [dump, width, hashes] of [
    [sampleDump({ scaleCalls: HUGE }), PHONE.width, views.map((view) => `#view=${view}`)],
    [sampledDump({ idlers: 3 }), 640, ["#view=lines"]],
  ]) {
    // The window is tall enough to need no scrolling.
    const page = await openPage(t, dump, { viewport: { width, height: 2000 } });
    for (const hash of ["", ...hashes]) {
      if (hash) await jump(page, hash);
      await page.evaluate(
        () => new Promise((done) => requestAnimationFrame(() => setTimeout(done))),
      );
      const row = "main > :not([hidden]) .table tbody tr";
      assert.ok(await isInSight(page, `${row} td:last-child .name`), `${hash} shows a name`);
      assert.deepEqual(await cutFigures(page), [], hash);
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    }
  }
});

testInBoth(
  "on a phone source is whole, its figures are named, and links are underlined",
  async (t) => {
    const hash = "#view=function&function=parse";
    const page = await openPage(t, sampleDump(), { hash, viewport: PHONE });
    const row = ".source tbody tr:nth-child(2)";
    assert.equal(
      await uncutText(page, `${row} .text`),
      "  int sum = fd < 0 ? '<' : 0; // </script>",
    );
    assert.equal(await page.$eval(`${row} td`, (cell) => cell.dataset.title), "Hits");
    assert.match(
      await page.$eval(`${row} td`, (cell) => getComputedStyle(cell, "::before").content),
      /Hits|data-title/,
    );
    const linesOf = (selector) =>
      page.$$eval(selector, (all) => [
        ...new Set(all.map((each) => getComputedStyle(each).textDecorationLine)),
      ]);
    assert.deepEqual(await linesOf("main a"), ["underline"]);
    assert.deepEqual(await linesOf("main .name:not(a)"), ["none"]);
  },
);

test("a function's view does not take what the choices left out for absent", async (t) => {
  const hash = "#view=function&function=work&ignore=poll";
  const page = await openPage(t, sampledDump(), { hash });
  assert.equal(await textOf(page, "[aria-label=Callees]"), "Callees None under these choices.");
  await jump(page, "view=function&function=poll&focus=poll");
  assert.deepEqual(await namesOf(page, "Callers"), ["(root of the focus)"]);
});

test("warnings say that they are not narrowed by the choices", async (t) => {
  const page = await openPage(t, sampleDump(), { hash: "#focus=render" });
  assert.equal(await textOf(page, "#warnings summary"), "1 warning about the whole profile");
});

test("sampled lines say that they have only times", async (t) => {
  const page = await openPage(t, sampledDump());
  for (const metric of ["wall", "cpu", "wait", "calls"]) {
    await jump(page, `view=lines&metric=${metric}`);
    const hasNote = (await textOf(page, "#other-view")).includes("Samples give lines only time");
    assert.equal(hasNote, metric === "calls", metric);
  }
});
