// Globs as fnmatch reads them: `*`, `?`, `[...]`, and `\` before a character that is meant as itself.

const CHARACTER_CLASSES = new Map([
  ["alnum", "0-9A-Za-z"],
  ["alpha", "A-Za-z"],
  ["blank", " \\t"],
  ["cntrl", "\\x00-\\x1f\\x7f"],
  ["digit", "0-9"],
  ["graph", "!-~"],
  ["lower", "a-z"],
  ["print", " -~"],
  ["punct", "!-\\/:-@\\[-`\\{-~"],
  ["space", " \\t-\\r"],
  ["upper", "A-Z"],
  ["xdigit", "0-9A-Fa-f"],
]);

const GLOB_TOKEN = /\[([!^]?)(\]?(?:\[:\w+:\]|\\.|[^\]\\])*)\]|\\?(.)/gsu;
const SET_MEMBER = /\[:(\w+):\]|\\?(.)(?:-\\?(.))?/gsu;

/** @param {string} character */
function literalPattern(character) {
  return `\\u{${character.codePointAt(0)?.toString(16)}}`;
}

/** @param {string} members The text between a set's brackets. */
function setPattern(members) {
  let pattern = "";
  for (const [, name, first, last = first] of members.matchAll(SET_MEMBER)) {
    if (name) pattern += CHARACTER_CLASSES.get(name) ?? "";
    else if (Number(first.codePointAt(0)) <= Number(last.codePointAt(0))) {
      pattern += `${literalPattern(first)}-${literalPattern(last)}`;
    }
  }
  return pattern;
}

/**
 * A glob also matches its own text, so `operator[]` needs no escapes.
 * @param {string} glob
 * @returns {(text: string) => boolean}
 */
export function globMatcher(glob) {
  const parts = [""];
  for (const [token, negation, members, character] of glob.matchAll(GLOB_TOKEN)) {
    let pattern;
    if (token === "*") parts.push("");
    else if (token === "?") pattern = ".";
    else if (members) pattern = `[${negation && "^"}${setPattern(members)}]`;
    else pattern = [...(character ?? token)].map(literalPattern).join("");
    parts[parts.length - 1] += pattern ?? "";
  }
  // Each part between stars is found once, as early as it can be. One expression with many stars
  // could backtrack for minutes.
  parts[parts.length - 1] += "$";
  const expressions = parts.map((part, i) => new RegExp(part, i === 0 ? "suy" : "gsu"));
  return (text) => {
    let at = 0;
    const follows = (/** @type {RegExp} */ expression) => {
      expression.lastIndex = at;
      const isFound = expression.test(text);
      at = expression.lastIndex;
      return isFound;
    };
    return text === glob || expressions.every(follows);
  };
}

/**
 * The glob that matches this text alone.
 * @param {string} text
 */
export function globFor(text) {
  return text.replace(/[*?[\\]/g, "\\$&");
}
