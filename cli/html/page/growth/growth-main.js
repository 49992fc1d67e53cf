// The page of `dwell growth`.
/** @import { Column } from "../base/table.js" */
/** @import { GrowthRow } from "./growth-data.js" */
import { amountColumn, shareColumn } from "../base/columns.js";
import { functions, metrics, originOf } from "../base/data.js";
import { byId, card, element, note } from "../base/dom.js";
import { kindTag, scopeAndName } from "../base/function-names.js";
import { showHeading } from "../base/shell.js";
import { Table } from "../base/table.js";
import { followTheme } from "../base/theme.js";
import { formatAmount } from "../base/units.js";
import { suspectCard, totalCard } from "./curve-cards.js";
import { atLargest, formatSize, growth } from "./growth-data.js";

/** @param {GrowthRow} row */
function exponentCell({ exponent, suspicion, hasFailed }) {
  const text = (exponent?.toFixed(2) ?? "?") + (hasFailed ? " fails" : "");
  return [element("span", { class: suspicion || hasFailed ? "worse" : "" }, text)];
}

/** @param {GrowthRow} row */
function growthNameCell({ fn, suspicion }) {
  const info = functions[fn];
  const title = info.name ?? info.label;
  const name = element("span", { class: "name", title }, ...scopeAndName(info.label));
  const place = element("span", { class: "dim" }, suspicion?.place || originOf(info));
  return [element("div", { class: "function" }, name, kindTag(info), place)];
}

function exponentsCard() {
  /** @type {Column<GrowthRow>[]} */
  const columns = [
    { title: "Exponent", key: (row) => row.exponent ?? -1, cell: exponentCell },
    shareColumn((row) => atLargest(row.values), atLargest(growth.total)),
    ...growth.sizes.map((size, i) =>
      amountColumn(
        `At ${formatSize(size)}`,
        (/** @type {GrowthRow} */ row) => row.values[i],
        (row) => formatAmount(row.values[i], metrics[0]),
      ),
    ),
    {
      title: "Function",
      isText: true,
      key: (row) => functions[row.fn].label.toLowerCase(),
      cell: growthNameCell,
    },
  ];
  const { element: table } = new Table("functions", columns, growth.rows);
  return card("Exponents", table, ...growth.footnotes.map((text) => note(text)));
}

showHeading(growth.heading);
followTheme(() => {});

byId("controls").hidden = true;
byId("in-force").append(element("p", { id: "finding", class: "headline" }, growth.finding));
if (growth.verdict) {
  const look = growth.rows.some((row) => row.hasFailed) ? "worse" : "better";
  byId("in-force").append(
    element("p", { class: "gate" }, element("b", { class: look }, growth.verdict)),
  );
}

const charts = growth.rows.flatMap((row) => (row.suspicion ? suspectCard(row, row.suspicion) : []));
if (!charts.length) charts.push(totalCard());
byId("other-view").append(element("div", { class: "curves" }, ...charts), exponentsCard());
byId("other-view").hidden = false;
