import { card, element, note } from "../base/dom.js";

/**
 * @param {string} title
 * @param {string} mark What a program uses to get some.
 */
export function emptyCard(title, mark) {
  return card(
    title,
    note("This profile has none. They come from ", element("code", {}, mark), "."),
  );
}
