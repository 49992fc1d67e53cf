import assert from "node:assert/strict";
import {
  PHONE,
  focusOf,
  namesOf,
  openAddress,
  press,
  pressKeys,
  rowsOf,
  textOf,
  themeColour,
  writePage,
} from "./browser.mjs";
import { MS, site, thread, writeDump } from "./dumps.mjs";
import { test, testInBoth } from "./suite.mjs";

const MARKUP = "</script><img src=x>";

/** `main` calls each of `callees` as often as its function of the size says. */
function openGrowth(t, callees, options = [], viewport = undefined) {
  const sites = ["main", ...Object.keys(callees)].map((symbol, i) =>
    site(symbol, { file: "/src/app.c", line: i + 1 }),
  );
  const runs = [100, 200, 400, 800].map((size) => {
    const rows = Object.values(callees).map((callsAt, i) => [0, i + 1, callsAt(size), MS]);
    const records = [...sites, ...thread("t", [[-1, 0, 1, MS], ...rows])];
    return `${size}=${writeDump(`size${size}`, records, "app")}`;
  });
  return openAddress(t, writePage("growth", "--format", "html", ...runs, ...options), viewport);
}

const usual = { load: (n) => 8000 * n, pairs: (n) => n * n };

/** The middle of each point of a series, with y upwards. */
const pointsOf = (page, kind) =>
  page.$$eval(`.chart .${kind} circle`, (circles) =>
    circles.map((circle) => {
      const { x, y } = circle.getBoundingClientRect();
      return { x, y: -y };
    }),
  );

testInBoth("a suspect's curve is drawn beside the total, on logarithmic axes", async (t) => {
  const page = await openGrowth(t, usual);
  const text = await textOf(page, 'section[aria-label="pairs"]');
  assert.match(
    text,
    /^pairs app.c:3 main › pairs Exponent 2.00 Share at 800 9.1% Half of the run from 8,0\d0/,
  );

  const [suspect, total] = [await pointsOf(page, "suspect"), await pointsOf(page, "total")];
  const step = (points, i, axis) => points[i + 1][axis] - points[i][axis];
  assert.deepEqual([suspect.length, total.length], [4, 4]);
  for (const i of [0, 1, 2]) {
    assert.ok(step(suspect, i, "x") > 20 && total[i].y > suspect[i].y);
    for (const axis of ["x", "y"]) {
      assert.ok(Math.abs(step(suspect, i, axis) - step(suspect, 0, axis)) < 0.5, "a straight line");
    }
  }
  assert.ok(Math.abs(step(suspect, 0, "y") / step(total, 0, "y") - 2) < 0.1, "twice the slope");
  assert.deepEqual(
    await page.$$eval(".chart .amount", (all) => all.map((each) => each.textContent)),
    ["10 k", "100 k", "1 M", "10 M", "100 M"],
  );
});

test("the table has every function's figures, and the keyboard sorts it", async (t) => {
  const page = await openGrowth(t, { ...usual, late: (n) => (n === 800 ? 5 : 0) });
  const rows = await rowsOf(page, "Exponents");
  assert.deepEqual(rows[0], [
    "2.00",
    "9.1%",
    "10,000",
    "40,000",
    "160,000",
    "640,000",
    "pairs app.c:3",
  ]);
  assert.deepEqual(
    rows.map(([exponent]) => exponent),
    ["2.00", "1.00", "0.00", "?"],
  );
  for (let left = 3; left > 0; left--) await pressKeys(page, "Tab");
  assert.equal(await focusOf(page), "Share");
  await pressKeys(page, "Enter");
  assert.equal((await namesOf(page, "Exponents"))[0], "load app.c:2");
});

test("without a suspect, the page draws the whole run and gives the verdict", async (t) => {
  const page = await openGrowth(t, usual, ["--ignore", "pairs", "--fail-above", "1.5"]);
  assert.equal(
    await textOf(page, "#in-force"),
    "Nothing was found to grow faster than n log n. --fail-above 1.5 passed",
  );
  assert.match(await textOf(page, "#notes"), /--ignore pairs left out 640,000 calls/);
  assert.equal((await pointsOf(page, "total")).length, 4);
});

test("a size without calls has no point, and names stay text", async (t) => {
  const page = await openGrowth(t, { [MARKUP]: (n) => (n > 100 ? n * n : 0) });
  assert.equal(await textOf(page, ".curves h2"), `${MARKUP} app.c:2`);
  assert.equal((await pointsOf(page, "suspect")).length, 3);
  assert.equal(await page.$("img"), null);
});

test("the chart follows the theme, and fits a phone", async (t) => {
  const page = await openGrowth(t, usual, [], PHONE);
  const stroke = () => page.$eval(".suspect polyline", (line) => getComputedStyle(line).color);
  const light = [await stroke(), await themeColour(page, "card")];
  await press(page, "Dark");
  assert.notEqual(await stroke(), light[0]);
  assert.notEqual(await themeColour(page, "card"), light[1]);
  assert.ok(await page.$eval("html", (root) => root.scrollWidth <= root.clientWidth));
});
