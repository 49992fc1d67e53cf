// Offers inside rows to a reader who asks for one while they are not shown.
/** @import { Content } from "../base/dom.js" */
import { recording } from "../analysis/recording.js";
import { link, setting } from "../base/address.js";
import { functions, isInside } from "../base/data.js";
import { element } from "../base/dom.js";
import { formatCount } from "../base/units.js";

const insideRows = [...functions.keys()].filter((index) => isInside(functions[index]));

/**
 * @param {(among: number[]) => number[]} find Picks the functions that the reader asked for.
 * @returns {Content[]} It is empty if inside rows would add none of them.
 */
export function insideOffer(find) {
  const found = recording.lacksProbes || setting("inside") ? [] : find(insideRows);
  if (found.length === 0) return [];
  const labels = [...new Set(found.map((index) => functions[index].label))];
  const [shortest] = labels.sort((a, b) => a.length - b.length);
  const more = labels.length > 1 ? ` and ${formatCount(labels.length - 1)} more` : "";
  return [
    " Samples found ",
    element("span", { class: "name" }, shortest),
    `${more} inside other functions. `,
    link({ inside: "1" }, {}, "Show inside rows"),
  ];
}
