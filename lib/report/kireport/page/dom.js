// Builds elements. A string only ever becomes a text node, so a record's text stays text.

export function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children.flat().filter((child) => child || child === 0));
  return made;
}

export function link(route, label, query = {}) {
  const search = String(new URLSearchParams(query));
  return element("a", { href: `#${route}${search && "?"}${search}` }, label);
}

export const grouped = (count) => count.toLocaleString("en-US");
export const counted = (count, noun) => `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
export const brief = (digest) => digest.slice(0, 19);
export const badge = (word) => element("span", { class: `badge ${word}` }, word);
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

/** A list that shows a hundred items at a time, since thousands would make each keystroke slow. */
export function pagedList(items, show) {
  const list = element("ul", { class: "results" });
  const more = element("button", { type: "button" });
  const extend = () => {
    const next = items.slice(list.children.length, list.children.length + 100);
    const added = next.map((item) => element("li", {}, show(item)));
    list.append(...added);
    more.textContent = `Show more (${grouped(items.length - list.children.length)} left)`;
    more.hidden = items.length === list.children.length;
    return added[0];
  };
  more.addEventListener("click", () => extend().querySelector("a")?.focus());
  extend();
  return element("div", {}, list, more);
}
