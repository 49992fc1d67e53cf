import assert from "node:assert/strict";
import {
  PHONE,
  addressOf,
  clickFrame,
  colourAt,
  fill,
  focusOf,
  hoverFrame,
  isInSight,
  jump,
  namesOf,
  openPage,
  press,
  pressKeys,
  reload,
  rowsOf,
  textOf,
  themeColour,
  travel,
} from "./browser.mjs";
import { AWKWARD_NAMES, sampleDump } from "./dumps.mjs";
import { cacheDump, coroutineDump } from "./latency-dumps.mjs";
import { serverDumps } from "./server-dumps.mjs";
import { test, testInBoth } from "./suite.mjs";

const SLOWEST = { hash: "#view=slowest" };
const [SLOW, TYPICAL] = ["#slow-flame", "#typical-flame"];
const REHASH = "+198 ms in serve › rehash";
const LOCK = "+70.0 ms in serve › pthread_mutex_lock";

const selectionIn = (page, title) => textOf(page, `[aria-label="${title}"] .selection`);

async function openCall(t, cause, viewport) {
  const page = await openPage(t, cacheDump(), { ...SLOWEST, viewport });
  await press(page, cause);
  return page;
}

/** Presses Tab until the element with this id or text has the focus. */
async function tabTo(page, wanted) {
  for (let tabs = 0; (await focusOf(page)) !== wanted; tabs++) {
    assert.ok(tabs < 40, `Tab reaches ${wanted}`);
    await pressKeys(page, "Tab");
  }
}

testInBoth("the worst spread comes first, as a histogram with its median and p99", async (t) => {
  const page = await openPage(t, cacheDump());
  await press(page, "Slowest");
  assert.equal(
    await textOf(page, "[aria-label=Spread] .figures"),
    "Calls 80 Shortest 2.00 ms Median 2.03 ms p99 200 ms Longest 200 ms",
  );
  const boxesOf = (selector) =>
    page.$$eval(selector, (all) => all.map((each) => each.getBoundingClientRect().toJSON()));
  const [usual, locked, rehashed] = await boxesOf(".histogram i");
  assert.ok(usual.right < locked.left && locked.right < rehashed.left);
  assert.ok(usual.height > locked.height && locked.height > 10, "a single call can be seen");
  const lineOf = (mark) =>
    page.$eval(
      mark,
      (each) =>
        each.getBoundingClientRect().x + parseFloat(getComputedStyle(each, "::before").left),
    );
  for (const [mark, bar] of [
    [".mark.median", usual],
    [".mark.p99", rehashed],
  ]) {
    const x = await lineOf(mark);
    assert.ok(bar.left <= x && x <= bar.right, `${mark} is on its bar`);
  }
  await page.click(".buckets summary");
  assert.deepEqual(await rowsOf(page, "Spread"), [
    ["2.00 ms", "2.10 ms", "78"],
    ["75.5 ms", "83.9 ms", "1"],
    ["185 ms", "200 ms", "1"],
  ]);
  assert.deepEqual(await rowsOf(page, "Slowest calls"), [
    ["200 ms", "10.0 ms", "main", "", REHASH],
    ["80.0 ms", "400 ms", "main", "/users/7", LOCK],
  ]);
});

testInBoth("an outlier comes before a longer phase whose calls are alike", async (t) => {
  const page = await openPage(t, cacheDump({ loadsMs: [3000, 3600] }), SLOWEST);
  assert.match(await textOf(page, "[aria-label=Spread]"), /^serve /);
  const [first, second] = await rowsOf(page, "Timed functions and phases");
  assert.deepEqual([first[0], second[0], second.at(-1)], ["98 ×", "–", "reload phase"]);
});

testInBoth("the headline says when the choices left out what made a call slow", async (t) => {
  const page = await openCall(t, REHASH);
  await fill(page, "#ignore", "rehash\n");
  assert.equal(
    await textOf(page, ".headline"),
    "200 ms, 98 times the median: +198 ms in paths that the choices left out",
  );
});

test("a spread is reached from the list, the phases and its function", async (t) => {
  const page = await openPage(t, cacheDump(), SLOWEST);
  await press(page, "load › batch");
  assert.match(await textOf(page, "[aria-label=Spread]"), /^load › batch phase .*Calls 2 /);
  assert.match(await addressOf(page), /#view=slowest&timed=phase;load;batch$/);
  await press(page, "Phases");
  await press(page, "warm");
  assert.deepEqual(await namesOf(page, "Slowest calls"), [
    "198 ms in warm › main › serve › rehash",
  ]);
  await press(page, "198 ms in warm › main › serve › rehash");
  assert.match(await hoverFrame(page, 0.5, 1, SLOW), /^main .* this call 238 ms self 0 ns$/);
  assert.equal(await textOf(page, TYPICAL), null);
  await press(page, "serve");
  assert.deepEqual(await namesOf(page, "Slowest calls"), [REHASH, LOCK]);
});

testInBoth("a slow call is a flame graph beside a typical one", async (t) => {
  const page = await openCall(t, LOCK);
  assert.equal(await textOf(page, ".headline"), `80.0 ms, 39 times the median: ${LOCK}`);
  assert.match(
    await textOf(page, "[aria-label='Slow call'] .figures"),
    /^Began \d\d:\d\d:00\.400 \(400 ms in\) Thread main \(81\) Phase load › batch Subject \/users\/7 CPU 2.00 ms Wait 70.0 ms$/,
  );
  assert.equal(
    await hoverFrame(page, 0.8, 2, SLOW),
    "pthread_mutex_lock external this call 70.0 ms typical 0 ns difference +70.0 ms self 70.0 ms wait 70.0 ms",
  );
  assert.match(await hoverFrame(page, 0.92, 2, SLOW), /^\(not seen\) this call 8.00 ms/);
  assert.match(await hoverFrame(page, 0.92, 2, TYPICAL), /^look_up .* difference 0 ns/);
  assert.equal(await colourAt(page, 0.5, 2, SLOW), await themeColour(page, "frame-more-3"));
  await press(page, "Dark");
  assert.equal(await colourAt(page, 0.5, 2, TYPICAL), await themeColour(page, "frame-same"));
  const topOf = (graph) => page.$eval(graph, (each) => each.getBoundingClientRect().top);
  assert.equal(await topOf(SLOW), await topOf(TYPICAL));
  assert.deepEqual(await rowsOf(page, "Paths"), [
    ["+78.0 ms", "80.0 ms", "2.00 ms", "70.0 ms", "serve"],
    ["+70.0 ms", "70.0 ms", "–", "70.0 ms", "pthread_mutex_lock"],
    ["+8.00 ms", "8.00 ms", "–", "–", "(not seen)"],
    ["–", "2.00 ms", "2.00 ms", "–", "look_up"],
  ]);
});

testInBoth("a call and the zoom of both its graphs survive reloading and Back", async (t) => {
  const page = await openCall(t, REHASH);
  await clickFrame(page, 0.5, 2, TYPICAL);
  const assertZoomed = async () => {
    assert.match(
      await addressOf(page),
      /&timed=serve&call=81@1798200000010000000&zoom.call=serve;look_up$/,
    );
    assert.match(await textOf(page, ".headline"), /rehash$/);
    for (const graph of [SLOW, TYPICAL])
      assert.match(await hoverFrame(page, 0.5, 2, graph), /^look_up/);
  };
  await assertZoomed();
  await reload(page);
  await assertZoomed();
  await press(page, "Shorter");
  assert.match(await hoverFrame(page, 0.5, 2, SLOW), /^pthread_mutex_lock/);
  await travel(page);
  await assertZoomed();
  await travel(page);
  assert.match(await hoverFrame(page, 0.5, 2, SLOW), /^rehash/);
  await travel(page);
  assert.equal(await focusOf(page), REHASH);
  await press(page, "Profile");
  assert.match(await hoverFrame(page, 0.5, 1), /^main /);
});

testInBoth("the keyboard alone opens a call and walks its graphs", async (t) => {
  const page = await openPage(t, cacheDump(), SLOWEST);
  await tabTo(page, LOCK);
  await pressKeys(page, "Enter");
  await tabTo(page, "slow-flame");
  for (const key of ["ArrowDown", "ArrowDown", "ArrowRight", "ArrowRight"])
    await pressKeys(page, key);
  assert.match(await selectionIn(page, "This call"), /^look_up this call 2.00 ms/);
  await pressKeys(page, "Enter");
  assert.match(await selectionIn(page, "A typical call"), /^look_up /);
  await tabTo(page, "typical-flame");
  await pressKeys(page, "Backspace");
  assert.match(await selectionIn(page, "This call"), /^serve /);
  await pressKeys(page, "o");
  assert.match(await textOf(page, "[aria-label=Function]"), /^serve /);
});

testInBoth("at a phone's width the names stay in sight, and the graphs are stacked", async (t) => {
  const page = await openPage(t, cacheDump(), { ...SLOWEST, viewport: PHONE });
  const overflow = () => page.$eval("html", (root) => root.scrollWidth - root.clientWidth);
  assert.equal(await overflow(), 0);
  await page.$eval(".cause", (each) => each.closest("section").scrollIntoView());
  assert.ok(await isInSight(page, ".cause"));
  await press(page, LOCK);
  assert.equal(await overflow(), 0);
  assert.match(await hoverFrame(page, 0.5, 2, SLOW), /^pthread_mutex_lock/);
  assert.match(await hoverFrame(page, 0.5, 2, TYPICAL), /^look_up/);
  const leftOf = (graph) => page.$eval(graph, (each) => each.getBoundingClientRect().left);
  assert.equal(await leftOf(SLOW), await leftOf(TYPICAL));
});

test("the time of a phase whose functions are all hidden has a frame", async (t) => {
  const page = await openPage(t, cacheDump(), { hash: "#view=slowest&timed=phase;warm&hide=*" });
  await press(page, "238 ms in warm itself");
  assert.match(await hoverFrame(page, 0.99, 1, SLOW), /^\(hidden\) this call 238 ms/);
});

test("a call that is still open is shown, and counts in the spread", async (t) => {
  const page = await openPage(t, cacheDump({ hangs: true }), SLOWEST);
  assert.match(await textOf(page, "[aria-label=Spread] .figures"), /^Calls 81 .* Longest 450 ms$/);
  assert.equal((await rowsOf(page, "Slowest calls"))[0][0], "open for 450 ms");
  await page.click(".cause");
  assert.match(await textOf(page, ".headline"), /^Still open after 450 ms, 221 times the median/);
});

test("a call stays open while choices change, or the page says that it is gone", async (t) => {
  const page = await openCall(t, LOCK);
  await fill(page, "#hide", "pthread*\n");
  assert.match(await textOf(page, ".headline"), /: \+78.0 ms in serve itself$/);
  await fill(page, "#phase", "warm\n");
  assert.match(await textOf(page, "#other-view"), /^That call is not in this page/);
  assert.deepEqual(await namesOf(page, "Slowest calls"), [REHASH]);
  await press(page, "phase warm");
  assert.match(await textOf(page, ".headline"), /^80.0 ms/);
  await jump(page, "view=slowest&timed=gone");
  assert.match(await textOf(page, "#other-view"), /^'gone' is not in this page/);
});

test("a wait for a lock leads to its holder, whose time is never rough", async (t) => {
  const page = await openCall(t, LOCK);
  await fill(page, "#thread", "main\n");
  assert.match(await textOf(page, "[aria-label='Slow call']"), /It waited 70.0 ms for locks/);
  await press(page, "Who held locks in this run?");
  assert.equal(await textOf(page, "#metric [aria-pressed=true]"), "Blocking");
  assert.match(
    await hoverFrame(page, 0.5, 1),
    /^save .* self blocking 70.0 ms \(100.0%\) self wall ~90.0 ms/,
  );
});

test("blocking is offered where the dump has it, and has a column where there is some", async (t) => {
  const page = await openPage(t, cacheDump());
  assert.equal(await textOf(page, "#metric"), "Wall CPU Wait Blocking Calls");
  assert.match(await textOf(page, "#functions thead"), /Blocking/);
  await fill(page, "#thread", "main\n");
  assert.doesNotMatch(await textOf(page, "#functions thead"), /Blocking/);
  assert.equal(await textOf(await openPage(t, serverDumps()), "#metric"), "Time Calls");
});

testInBoth("a phase is chosen with the phases inside it, and with exact calls", async (t) => {
  const page = await openPage(t, cacheDump());
  await fill(page, "#phase", "load\n");
  const calls = (await rowsOf(page, "Functions")).map((row) => `${row.at(-1)} ${row.at(-3)}`);
  assert.deepEqual(calls, [
    "look_up cache.c:21 61",
    "pthread_mutex_lock external 60",
    "main cache.c:1 0",
    "serve cache.c:11 60",
  ]);
  await reload(page);
  assert.match(
    await textOf(page, "#in-force"),
    /^phase load left out 363 ms \(64.5%\) and 44 calls. Phase leaves out 5.00 ms whose phase was not kept/,
  );
  await travel(page);
  await fill(page, "#phase", "wram\n");
  await press(page, "warm", "#in-force");
  assert.match(await textOf(page, "#selection"), /^238 ms in all/);
});

test("a phase's spread leads to what ran inside it", async (t) => {
  const page = await openPage(t, cacheDump(), { hash: "#view=slowest&timed=phase;load;batch" });
  await press(page, "What ran inside");
  assert.match(await textOf(page, "#selection"), /^190 ms in all/);
});

test("the command line's phase leaves all else out, and the page can narrow it", async (t) => {
  const page = await openPage(t, ["--phase", "load", cacheDump()]);
  assert.match(await textOf(page, "#in-force"), /^--phase load left out 363 ms/);
  await fill(page, "#phase", "batch\n");
  assert.match(await textOf(page, "#selection"), /^190 ms in all/);
  await press(page, "Slowest");
  assert.deepEqual(await namesOf(page, "Slowest calls"), [LOCK]);
});

test("dumps without calls or phases say so", async (t) => {
  const plain = await openPage(t, serverDumps(), SLOWEST);
  assert.match(await textOf(plain, "#other-view"), /has none. They come from DWELL_TIMED/);
  assert.equal(await textOf(plain, "#phase"), null);
  const older = await openPage(t, sampleDump(), SLOWEST);
  assert.match(await textOf(older, "[aria-label='Slowest calls']"), /no single call/);
  await fill(older, "#phase", "lex\n");
  assert.match(await textOf(older, "#in-force"), /950 ms of dumps from an older release/);
});

test("a coroutine's call says how long it was suspended, and where", async (t) => {
  for (const choice of ["", "&phase=get"]) {
    const page = await openPage(t, coroutineDump(), { hash: SLOWEST.hash + choice });
    await press(page, "90.0 ms in request › query, over several paths");
    const summary = await textOf(page, "[aria-label='Slow call']");
    assert.match(
      summary,
      /ran for 30.0 ms and was suspended for 70.0 ms: 60.0 ms at app.cpp:22, 10/,
    );
    assert.match(summary, /CPU 30.0 ms Wait 0 ns/);
    assert.deepEqual(await namesOf(page, "Paths"), [
      ...["request", "query", "(suspended at app.cpp:22)", "(suspended at app.cpp:11)"],
    ]);
  }
});

test("awaits are no functions, and sums past the wall time are explained", async (t) => {
  const page = await openPage(t, coroutineDump());
  assert.deepEqual(await namesOf(page, "Functions"), [
    "main app.cpp:1",
    "query app.cpp:21",
    "request app.cpp:11",
  ]);
  assert.match(await textOf(page, "body"), /Inclusive time sums over threads/);
  await press(page, "Phases");
  const phases = await textOf(page, "[aria-label=Phases]");
  assert.match(phases, /Unattributed: 800 ms/);
  assert.match(phases, /add up to more than the wall time/);
});

testInBoth("subjects and the names of threads, phases and functions stay text", async (t) => {
  for (const text of [...AWKWARD_NAMES.slice(0, 3), "a;b%3B&c#d"]) {
    const page = await openPage(t, cacheDump({ text }), SLOWEST);
    await press(page, `+70.0 ms in ${text} › pthread_mutex_lock`);
    await reload(page);
    const figures = await textOf(page, "[aria-label='Slow call'] .figures");
    assert.ok(
      figures.includes(`Thread ${text} (81) Phase load › batch Subject ${text} CPU`),
      figures,
    );
    await press(page, "Phases");
    await press(page, text);
    await reload(page);
    assert.equal(await textOf(page, "[aria-label=Spread] h2"), `${text} phase`);
    assert.equal(await page.evaluate(() => window.ran), undefined);
  }
});
