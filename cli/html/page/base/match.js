// Which functions a glob or a search means.
import { files, functions, originOf, readData } from "./data.js";
import { globMatcher } from "./glob.js";

/** @type {string[][] | undefined} */
let allSpellings;

/**
 * The names that a glob can match, the plainest first. They can be most of a page, so they are
 * parsed on first use. A pair of numbers stands for that range of the full name.
 * @param {number} index
 */
function spellingsOf(index) {
  allSpellings ??= /** @type {(string | [number, number])[][]} */ (readData("spellings")).map(
    (stored, i) => {
      const { label, name = label, symbol = name } = functions[i];
      const further = stored.map((each) => (typeof each === "string" ? each : name.slice(...each)));
      return [...further, name, symbol, label];
    },
  );
  return allSpellings[index];
}

/** @param {number} index */
export function plainestName(index) {
  return spellingsOf(index)[0];
}

/**
 * Whether the text matches, or what is left of it after some separator.
 * @param {(text: string) => boolean} matches
 * @param {string} text
 * @param {string} separator
 */
function matchesTail(matches, text, separator) {
  for (let rest = text; rest;) {
    if (matches(rest)) return true;
    const at = rest.indexOf(separator);
    rest = at < 0 ? "" : rest.slice(at + separator.length);
  }
  return false;
}

/**
 * The functions that a glob matches, by the rules of cli/analysis/Match.cpp.
 * @param {string} glob
 * @param {number[]} among
 */
export function matchGlob(glob, among) {
  if (/^src:(?!:)/.test(glob)) {
    const matchesPath = globMatcher(glob.slice("src:".length));
    const found = files.map(({ path }) => matchesTail(matchesPath, path, "/"));
    return among.filter((index) => found[functions[index].file]);
  }
  const matches = globMatcher(glob);
  const whole = among.filter((index) => spellingsOf(index).some(matches));
  if (whole.length) return whole;
  return among.filter((index) => matchesTail(matches, plainestName(index), "::"));
}

/**
 * A short name matches anywhere. A full name or a symbol matches only from its start, because its
 * parameter types would match too many searches. For a like reason a file name matches only text
 * that has a dot.
 * @param {string} text In lower case; `*` stands for anything.
 * @returns {(index: number) => boolean}
 */
function partMatcher(text) {
  const parts = text.split("*");
  /** @param {string} name */
  const isIn = (name) => {
    let rest = name.toLowerCase();
    return parts.every((part) => {
      const at = rest.indexOf(part);
      rest = rest.slice(at + part.length);
      return at >= 0;
    });
  };
  const starts = (name = "") => name.slice(0, text.length).toLowerCase() === text;
  return (index) => {
    const fn = functions[index];
    const isInName = isIn(fn.label) || isIn(plainestName(index));
    const isInPlace = text.includes(".") && isIn(originOf(fn));
    return isInName || isInPlace || starts(fn.name) || starts(fn.symbol);
  };
}

/**
 * Finds what the text matches as a glob. Names that only contain it are found too, unless it has a
 * wildcard and matched something.
 * @param {string} text
 * @param {number[]} among
 */
export function searchFunctions(text, among) {
  const matched = new Set(matchGlob(text, among));
  if (matched.size && /[*?[]/.test(text)) return [...matched];
  const hasPart = partMatcher(text.toLowerCase());
  return among.filter((index) => matched.has(index) || hasPart(index));
}
