import { files, functions } from "./data.js";
import { element, figureList } from "./dom.js";
import { kindTag } from "./function-names.js";

/**
 * The card that heads a function's view: its names, where it is, and its figures.
 * @param {number} index
 * @param {[string, string][]} figures Each a label and a value.
 */
export function identityCard(index, figures) {
  const fn = functions[index];
  /** @param {string} text */
  const line = (text) => element("div", { class: "name identity" }, text);
  const place = fn.file < 0 ? "" : files[fn.file].path + (fn.line ? `:${fn.line}` : "");
  const title = element("h2", { class: "name" }, fn.label, kindTag(fn));
  const made = element("section", { "aria-label": "Function" }, title, line(place));
  if (fn.module && fn.module !== fn.label) made.append(line(fn.module));
  const names = [fn.name, fn.symbol].filter((name) => name !== undefined);
  if (names.length) {
    const summary = element("summary", {}, "Full name");
    made.append(element("details", { class: "identity" }, summary, ...names.map(line)));
  }
  made.append(figureList(figures, { class: "figures" }));
  return made;
}
