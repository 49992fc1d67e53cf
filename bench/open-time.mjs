// A benchmark: how long a page takes to write, and from its address to its first painted picture.
// Usage: DWELL_BIN=$PWD/build/bin test/cli/html/run-node-test bench/open-time.mjs chromium
import { browser, writePage } from "../test/cli/html/browser.mjs";
import { deepDump, randomDump } from "../test/cli/html/dumps.mjs";
import { largeLatencyDump } from "../test/cli/html/latency-dumps.mjs";
import { deepStackDump } from "../test/cli/html/stack-dumps.mjs";

const RUNS = 5;

async function median(measure) {
  const times = [];
  for (let i = 0; i < RUNS; i++) times.push(await measure());
  return Math.round(times.sort((a, b) => a - b)[RUNS >> 1]);
}

async function timeToOpen(address) {
  const page = await browser.newPage();
  await page.goto(address);
  const sinceNavigation = await page.evaluate(async () => {
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    return performance.now();
  });
  await page.close();
  return sinceNavigation;
}

const pageOf = (dump) => ["html", dump];
const diffOf = (dump) => ["diff", "--format", "html", dump, dump];

for (const [name, makeCommand, hash = ""] of [
  ["of 5,000 functions", () => pageOf(randomDump(100_000, 5000))],
  ["of 63,000 functions", () => pageOf(randomDump(100_000, 100_000))],
  ["in one chain", () => pageOf(deepDump(100_000))],
  ["in each of 4 threads, kept apart", () => pageOf(randomDump(100_000, 5000, 4))],
  ["in phases, with slow calls", () => pageOf(largeLatencyDump(100_000, 5000))],
  [
    "in phases, at the slowest calls of all phases",
    () => pageOf(largeLatencyDump(100_000, 5000)),
    "#view=slowest&phase=*",
  ],
  ["of inside rows, 30 deep", () => pageOf(deepStackDump(100_000, 30))],
  ["of inside rows, at their lines", () => pageOf(deepStackDump(100_000, 30)), "#view=lines"],
  ["on each side of a diff", () => diffOf(randomDump(100_000, 5000))],
]) {
  const command = makeCommand();
  const start = performance.now();
  const address = writePage(...command);
  const written = Math.round(performance.now() - start);
  const opened = await median(() => timeToOpen(address + hash));
  console.log(`100,000 contexts ${name}: written in ${written} ms, open in ${opened} ms`);
}
await browser.close();
