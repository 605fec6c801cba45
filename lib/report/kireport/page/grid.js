// Tables that sort by any column. The address holds the order, as sort=NAME or sort=-NAME.
import { element, pager } from "./dom.js";

const collator = new Intl.Collator("en", { numeric: true });
const isBlank = (key) => key === null || key === undefined || key === "";

function compareKeys(a, b) {
  if (Array.isArray(a)) return a.reduce((order, part, index) => order || compareKeys(part, b[index]), 0);
  return typeof a === "string" ? collator.compare(a, b) : a - b;
}

/** Items without a key come last, in either direction. */
function sorted(items, keyOf, direction) {
  return items
    .map((item) => ({ item, key: keyOf(item) }))
    .sort((a, b) =>
      isBlank(a.key) || isBlank(b.key)
        ? isBlank(a.key) - isBlank(b.key)
        : direction * compareKeys(a.key, b.key),
    )
    .map(({ item }) => item);
}

/** A column has a `name`, a `key` to sort by, a `show` where that is not what it shows, and perhaps a `kind`. */
export function grid(columns, items, query, size) {
  const order = query.get("sort") ?? "";
  const direction = order.startsWith("-") ? -1 : 1;
  const chosen = columns.find(({ name }) => name === order.replace(/^-/, ""));
  const headings = columns.map((column) => {
    const value = column === chosen && direction > 0 ? `-${column.name}` : column.name;
    const button = element("button", { type: "button", name: "sort", value }, column.name);
    const heading = element("th", { scope: "col", class: column.kind ?? "" }, button);
    if (column === chosen) heading.ariaSort = direction > 0 ? "ascending" : "descending";
    return heading;
  });
  const row = (item) =>
    element(
      "tr",
      {},
      columns.map(({ name, kind, key, show }) =>
        element("td", { class: kind ?? "", "data-label": name }, (show ?? key)(item)),
      ),
    );
  const body = element("tbody", {});
  const more = pager(body, chosen ? sorted(items, chosen.key, direction) : items, row, size);
  const whole = element(
    "table",
    { class: "results" },
    element("thead", {}, element("tr", {}, headings)),
    body,
  );
  return items.length > 0 && element("div", {}, whole, more);
}
