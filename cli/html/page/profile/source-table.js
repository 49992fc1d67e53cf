import { link, setting } from "../base/address.js";
import { files, shortPlace } from "../base/data.js";
import { appendAll, element } from "../base/dom.js";
import { functionSettings } from "../base/function-names.js";

/** The hottest line's background is this much of the heat colour, in percent. */
const FULL_HEAT = 45;

/**
 * The figures beside a file's lines.
 * @typedef {object} Margin
 * @property {string[]} titles
 * @property {Map<number, {cells: string[], heat: number, remark?: Node | string}>} rows By line.
 *   Heat is from 0 to 1, and a remark follows the text.
 */

/**
 * Lines of source. Those with figures link to themselves, and the addressed one is marked.
 * @param {number} host The function whose view holds the table.
 * @param {number} file
 * @param {Set<number>} numbers The lines to show.
 * @param {Margin} margin
 */
export function sourceTable(host, file, numbers, { titles, rows }) {
  const body = element("tbody");
  for (const line of [...numbers].sort((a, b) => a - b)) {
    if (body.firstChild && !numbers.has(line - 1)) {
      const across = element("td", { colspan: String(titles.length + 2) });
      body.append(element("tr", { class: "gap" }, across));
    }
    const { cells, heat, remark } = rows.get(line) ?? { cells: titles.map(() => ""), heat: 0 };
    const place = shortPlace({ file, line });
    const number = rows.has(line) ? link(functionSettings(host, place), {}, `${line}`) : `${line}`;
    const row = element(
      "tr",
      { style: `--heat-share: ${(FULL_HEAT * heat).toFixed(1)}%` },
      ...cells.map((figure, i) => element("td", { "data-title": titles[i] }, figure)),
      element("td", { class: "dim" }, number),
      element("td", { class: "text" }, files[file].text[line] ?? "", remark ?? ""),
    );
    if (place === setting("line")) row.setAttribute("aria-current", "true");
    body.append(row);
  }
  const heads = [...titles, "Line", ""].map((title) => element("th", { scope: "col" }, title));
  const head = element("thead", {}, appendAll(element("tr"), heads));
  return element(
    "div",
    { class: "listing", tabindex: "0" },
    element("table", { class: "source" }, head, body),
  );
}
