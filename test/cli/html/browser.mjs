// Opens dwell's pages in the headless browser that $TOOL names, and works them as a person would:
// with the pointer and the keyboard.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";
import { dwell, scratch } from "./dumps.mjs";

const ROW_HEIGHT = 20;
/** A loaded machine may take this long over any step. */
const PATIENCE_MS = 120_000;
const POLL_MS = 20;

export const PHONE = { width: 390, height: 800 };
export const isFirefox = basename(process.env.TOOL).includes("firefox");

const CHROMIUM_OPTIONS = ["--disable-gpu", "--disable-quic", "--disable-component-update"];
// Chromium refuses to start its sandbox as root.
if (process.getuid() === 0) CHROMIUM_OPTIONS.push("--no-sandbox");

export const browser = await puppeteer.launch({
  browser: isFirefox ? "firefox" : "chrome",
  executablePath: process.env.TOOL,
  args: isFirefox ? [] : CHROMIUM_OPTIONS,
  defaultViewport: { width: 1200, height: 900 },
  timeout: PATIENCE_MS,
});

let pagesWritten = 0;

/** Runs a command of dwell that writes a page, and returns the page's address. */
export function writePage(...args) {
  const path = scratch(`page${pagesWritten++}.html`);
  dwell(...args, "-o", path);
  return pathToFileURL(path).href;
}

/** Lets `edit` change one of the data elements of a written page. */
export function editData(address, id, edit) {
  const element = new RegExp(`(?<=<script id="${id}" type="application/json">)[^<]*`);
  const edited = readFileSync(new URL(address), "utf8").replace(element, (text) => {
    const data = JSON.parse(text);
    edit(data);
    return JSON.stringify(data).replaceAll("<", "\\u003c");
  });
  writeFileSync(new URL(address), edited);
}

/** The test fails if the page reports an error or asks for any other file. */
export async function openAddress(t, address, viewport) {
  const page = await browser.newPage();
  page.setDefaultTimeout(PATIENCE_MS);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => faults.push(message.text()));
  page.on("request", (request) => {
    const [wanted] = request.url().split("#");
    // Firefox loads its own font for the markers of lists.
    if (!address.startsWith(wanted) && !wanted.startsWith("data:font/")) faults.push(wanted);
  });
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  if (viewport) await page.setViewport(viewport);
  await page.goto(address);
  return page;
}

/** Opens what `dwell html` makes of these arguments. */
export function openPage(t, args, { hash = "", viewport } = {}) {
  return openAddress(t, writePage("html", ...[args].flat()) + hash, viewport);
}

export const addressOf = (page) => page.evaluate(() => location.href);

/** In Firefox, the page's last write of its address would end puppeteer's own wait too early. */
export async function reload(page) {
  await page.evaluate(() => (window.isStale = true));
  await page.reload();
  const isFresh = () => !window.isStale && document.readyState === "complete";
  for (const end = Date.now() + PATIENCE_MS; !(await page.evaluate(isFresh).catch(() => false));) {
    assert.ok(Date.now() < end, "the page loads again");
    await setTimeout(POLL_MS);
  }
}

/** Does what the browser's Back button does, or its Forward button for 1. */
export function travel(page, steps = -1) {
  return page.evaluate(
    (by) =>
      new Promise((done) => {
        addEventListener("popstate", () => done(), { once: true });
        history.go(by);
      }),
    steps,
  );
}

/** Shows another address of the same page, as a link from elsewhere would. */
export function jump(page, hash) {
  return page.evaluate(
    (to) =>
      new Promise((done) => {
        addEventListener("popstate", () => done(), { once: true });
        location.hash = to;
      }),
    hash,
  );
}

/** The visible text, with single spaces. It is null if there is no such element in sight. */
export function textOf(page, selector) {
  return page.evaluate((wanted) => {
    const found = document.querySelector(wanted);
    return found?.checkVisibility() ? found.innerText.replace(/\s+/g, " ").trim() : null;
  }, selector);
}

/** Clicks the first visible link or button with this name, within the selector. */
export async function press(page, name, within = "body") {
  const point = await page.evaluate(
    (wanted, scope) => {
      const target = [...document.querySelectorAll(`${scope} :is(a, button)`)].find(
        (each) => each.checkVisibility() && (each.ariaLabel ?? each.textContent) === wanted,
      );
      target?.scrollIntoView({ block: "nearest", inline: "nearest" });
      const box = target?.getBoundingClientRect();
      return box && [box.x + box.width / 2, box.y + box.height / 2];
    },
    name,
    within,
  );
  assert.ok(point, `the page shows a link or button named ${name}`);
  await page.mouse.click(...point);
}

/** Presses a key, or a combination such as `Shift+Enter`. */
export async function pressKeys(page, combination) {
  const keys = combination.split("+");
  for (const key of keys) await page.keyboard.down(key);
  for (const key of keys.reverse()) await page.keyboard.up(key);
}

/** Whether the middle of the element is in the window, and nothing covers it. */
export function isInSight(page, selector) {
  return page.$eval(selector, (target) => {
    const { x, y, width, height } = target.getBoundingClientRect();
    return target.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  });
}

/** Clicks a text box, and types in place of what it holds. */
export async function fill(page, selector, text) {
  await page.click(selector, { count: 3 });
  await page.keyboard.type(text);
}

/** The point at a share of a graph's width, in a row counted from 0. */
async function pointAt(page, share, row, graph = "#flame") {
  const [x, y, width] = await page.$eval(`${graph} canvas`, (canvas) => {
    canvas.scrollIntoView({ block: "nearest" });
    const box = canvas.getBoundingClientRect();
    return [box.x, box.y, box.width];
  });
  return [x + share * width, y + (row + 0.5) * ROW_HEIGHT];
}

export async function hoverFrame(page, share, row, graph) {
  const [x, y] = await pointAt(page, share, row, graph);
  // A pointer that is there already would not move.
  await page.mouse.move(x, y + 1);
  await page.mouse.move(x, y);
  return textOf(page, "#tooltip");
}

export async function clickFrame(page, share, row, graph) {
  await page.mouse.click(...(await pointAt(page, share, row, graph)));
}

/** The colour that is painted there, above the label, as #rrggbb. */
export function colourAt(page, share, row, graph = "#flame") {
  return page.$eval(
    `${graph} canvas`,
    (canvas, x, y) => {
      const copy = new OffscreenCanvas(1, 1).getContext("2d");
      copy.drawImage(canvas, -Math.round(x * canvas.width), -y);
      const [red, green, blue] = copy.getImageData(0, 0, 1, 1).data;
      return `#${((red << 16) | (green << 8) | blue).toString(16).padStart(6, "0")}`;
    },
    share,
    row * ROW_HEIGHT + 2,
  );
}

export function themeColour(page, name) {
  return page.$eval(
    "html",
    (root, key) => getComputedStyle(root).getPropertyValue(key),
    `--${name}`,
  );
}

/** The cells of the tables in the section with this label. */
export function rowsOf(page, label) {
  return page.$eval(`section[aria-label="${label}"]`, (section) =>
    [...section.querySelectorAll("tbody tr")].map((row) =>
      [...row.cells].map((cell) =>
        [...(cell.querySelector(".function") ?? cell).childNodes]
          .map((part) => part.textContent)
          .filter(Boolean)
          .join(" "),
      ),
    ),
  );
}

/** The last cell of each row, which names it. */
export async function namesOf(page, label) {
  return (await rowsOf(page, label)).map((row) => row.at(-1));
}

/** The id of the element that has the keyboard's focus, or else its text. */
export function focusOf(page) {
  return page.evaluate(() => document.activeElement.id || document.activeElement.textContent);
}
