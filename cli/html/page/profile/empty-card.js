import { card, element, note } from "../base/dom.js";

/**
 * @param {string} title
 * @param {string[]} marks What a program uses to get some.
 */
export function emptyCard(title, ...marks) {
  const names = marks.flatMap((mark, i) => [i ? " and " : "", element("code", {}, mark)]);
  return card(title, note("This profile has none. They come from ", ...names, "."));
}
