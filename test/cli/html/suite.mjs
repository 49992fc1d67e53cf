// Declares the tests that use the browser, and closes it after the last.
import { after, test as declare } from "node:test";
import { browser, isFirefox } from "./browser.mjs";

after(() => browser.close());

/** A test of what can differ between browsers: input, history, layout, painting and built-ins. */
export const testInBoth = declare;

/** A test of the page's own logic, for which Chromium is enough. */
export function test(name, body) {
  if (!isFirefox) declare(name, body);
}
