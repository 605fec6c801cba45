// Builds elements. A string only ever becomes a text node, so a record's text stays text.

export function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children.flat(3).filter((child) => child || child === 0));
  return made;
}

export function link(route, label, query = {}) {
  const search = String(new URLSearchParams(query));
  return element("a", { href: `#${route}${search && "?"}${search}` }, label);
}

export const grouped = (count) => count.toLocaleString("en-US");
export const counted = (count, noun) => `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
export const badge = (words, tone = words) => element("span", { class: `badge ${tone}` }, words);
export const note = (...content) => element("p", { class: "detail" }, ...content);
export const paragraph = (...content) => element("p", {}, ...content);
export const section = (heading, ...content) =>
  element("section", {}, element("h2", {}, heading), ...content);

/** Rows of a label and a text. */
export function fields(rows) {
  const pairs = rows.flatMap(([label, content]) => [element("dt", {}, label), element("dd", {}, content)]);
  return element("dl", {}, pairs);
}

/** The first row is the header. */
export function table([header, ...rows], kind = "") {
  const line = (tag, cells) =>
    element(
      "tr",
      {},
      cells.map((cell) => element(tag, {}, cell)),
    );
  const body = element(
    "tbody",
    {},
    rows.map((row) => line("td", row)),
  );
  const whole = element("table", { class: kind }, element("thead", {}, line("th", header)), body);
  return element("div", { class: "scroll" }, whole);
}

/** Fills `list` a page at a time, since thousands of items would make each keystroke slow. Gives its button. */
export function pager(list, items, show, size = 100) {
  const more = element("button", { type: "button", class: "more" });
  let pages = 0;
  const extend = () => {
    const added = items.slice(pages * size, ++pages * size).map(show);
    list.append(...added);
    more.dataset.pages = pages;
    more.textContent = `Show more (${grouped(items.length - pages * size)} left)`;
    more.hidden = items.length <= pages * size;
    return added[0];
  };
  more.addEventListener("click", () => extend()?.querySelector("a")?.focus());
  extend();
  return more;
}

export function pagedList(items, show, size) {
  const list = element("ul", { class: "results" });
  const more = pager(list, items, (item) => element("li", {}, show(item)), size);
  return element("div", {}, list, more);
}
