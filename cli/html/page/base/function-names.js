// How a function is named in the address and in the document.
/** @import { Changes } from "./address.js" */
/** @import { FunctionInfo } from "./data.js" */
import { link } from "./address.js";
import { functions, isInside, originOf, shownKind } from "./data.js";
import { element } from "./dom.js";

/**
 * A function's key is its label, with its place if others share that. So an address stays true for
 * the page of another run or build. Inside rows vary from run to run, so they do not change the
 * others' keys. No key is empty or has a `;`, which separates them in a path.
 */
function makeKeys() {
  /** @type {Map<string, number>} */
  const uses = new Map();
  for (const fn of functions) if (!isInside(fn)) uses.set(fn.label, (uses.get(fn.label) ?? 0) + 1);
  /** @type {Map<string, number>} */
  const indexes = new Map();
  const keys = functions.map((fn, index) => {
    const isAlone = !isInside(fn) && uses.get(fn.label) === 1;
    const name = isAlone ? fn.label : `${fn.label}@${originOf(fn) || fn.kind}`;
    const plain = name.replaceAll(";", ",") || "?";
    let key = plain;
    for (let number = 2; indexes.has(key); number++) key = `${plain}@${number}`;
    indexes.set(key, index);
    return key;
  });
  return { keys, indexes };
}

const functionKeys = makeKeys();

/** @param {number} index */
export function keyOf(index) {
  return functionKeys.keys[index];
}

/** @param {string} label */
export function functionsLabelled(label) {
  return [...functions.keys()].filter((index) => functions[index].label === label);
}

/**
 * @param {string} key A label will do as well, if only one function has it.
 * @returns {number} The function's index, or -1.
 */
export function functionWithKey(key) {
  const index = functionKeys.indexes.get(key);
  if (index !== undefined) return index;
  const namesakes = functionsLabelled(key);
  return namesakes.length === 1 ? namesakes[0] : -1;
}

/**
 * The settings that open a function's view.
 * @param {number} index
 * @param {string} [line] The `shortPlace` of a line to scroll to.
 * @returns {Changes}
 */
export function functionSettings(index, line = "") {
  return { view: "function", function: keyOf(index), line };
}

/**
 * Where a qualified name may be cut: at 0, and after each `::` outside brackets.
 * Its end says more than its namespaces do, so they go first when room is short.
 * @param {string} name
 */
export function scopeStarts(name) {
  const starts = [0];
  let depth = 0;
  for (const { 0: token, index } of name.matchAll(/::|[<>()]/g)) {
    if (token !== "::") depth += "<(".includes(token) ? 1 : -1;
    else if (depth === 0) starts.push(index + 2);
    if (depth < 0) break;
  }
  return starts;
}

/**
 * A name in two parts. Inside an element of the class `function`, the first is cut from its start
 * when room is short.
 * @param {string} name
 */
export function scopeAndName(name) {
  const start = scopeStarts(name).at(-1);
  return [
    element("span", { class: "scope" }, element("bdi", {}, name.slice(0, start))),
    element("span", {}, name.slice(start)),
  ];
}

/**
 * @param {number} index
 * @param {Changes} changes Further settings to open it with.
 */
export function functionLink(index, changes = {}) {
  const { label, name = label } = functions[index];
  return link(
    { ...functionSettings(index), ...changes },
    { class: "name", title: name, "aria-label": label },
    ...scopeAndName(label),
  );
}

/** @param {FunctionInfo} fn */
export function kindTag(fn) {
  const kind = shownKind(fn);
  return kind === "function" ? "" : element("span", { class: `tag ${kind}` }, kind);
}
