// Routes and keys. All state is in the address, after its #, so a link can point to any view.
import { boardView } from "./boards.js";
import { boards, page } from "./data.js";
import { element, link, paragraph } from "./dom.js";
import { lists, listView } from "./lists.js";
import { plain, termsOf } from "./search.js";
import { causeView, cohortView, overview, runView } from "./views.js";

const main = document.querySelector("main");
const searchBox = document.querySelector("input");
const views = { overview, board: boardView, cause: causeView, cohort: cohortView, run: runView };
const all = (selector) => [...main.querySelectorAll(selector)];

function currentRoute() {
  const [, name, argument, search] = (location.hash.slice(1) || page.start).match(
    /^([^/?]*)\/?([^?]*)\??(.*)$/,
  );
  return { name, argument: argument.replace(/%3A/i, ":"), query: new URLSearchParams(search) };
}

function render() {
  const { name, argument, query } = currentRoute();
  const view = Object.hasOwn(lists, name)
    ? listView(name, query)
    : Object.hasOwn(views, name) && views[name](argument, query);
  const [title, ...content] = view || [
    "Not in this report",
    paragraph(link("overview", "Go to the overview")),
  ];
  document.title = `${title} · kireport`;
  main.replaceChildren(element("h1", { tabindex: -1 }, title), ...content.filter(Boolean));
  searchBox.value = query.get("q") ?? "";
  for (const tab of document.querySelectorAll("nav a"))
    tab.ariaCurrent = tab.hash === `#${name}` ? "page" : null;
}

/** Typing in a view that is no list searches the runs. The history gets one entry for a search, not one a key. */
function refine(parameter, value) {
  const { name, argument, query } = currentRoute();
  const stays = parameter !== "q" || Object.hasOwn(lists, name);
  const next = stays ? query : new URLSearchParams();
  value ? next.set(parameter, value) : next.delete(parameter);
  const route = stays ? name + (argument && `/${argument}`) : "runs";
  history[stays ? "replaceState" : "pushState"](null, "", `#${route}?${next}`);
  render();
}

/** Sets a filter or the order, and keeps the focus on the control that did. */
function applyControl(control) {
  const index = all("[name]").indexOf(control);
  refine(control.name, control.value);
  all("[name]")[index]?.focus({ preventScroll: true });
}

/** Notes in the history where the reader is, so that Back leads there. */
function keepPlace(target) {
  const pages = all(".more").map((more) => Number(more.dataset.pages));
  history.replaceState({ pages, focus: all("a").indexOf(target), top: scrollY }, "");
}

function returnToPlace() {
  const { pages = [], focus = -1, top = 0 } = history.state ?? {};
  for (const [index, count] of pages.entries()) {
    const more = all(".more")[index];
    while (more && Number(more.dataset.pages) < count) more.click();
  }
  (all("a")[focus] ?? main.querySelector("h1")).focus({ preventScroll: true });
  window.scrollTo(0, top);
}

const resultLinks = () => all(".results :is(tr, li)").flatMap((row) => row.querySelector("a") ?? []);

function moveFocus(step) {
  const links = resultLinks();
  const row = document.activeElement.closest("tr, li");
  const next = links.indexOf(row?.querySelector("a")) + step;
  (next < 0 ? searchBox : links[next])?.focus();
}

/** A browser matches what is typed in a menu with the start of a choice, and most cards start alike. */
const typed = { text: "", menu: "", at: 0 };
function typeInMenu(event) {
  const menu = event.target;
  if (menu.name !== typed.menu || event.timeStamp - typed.at > 1500) typed.text = "";
  if (event.key.length > 1 || (event.key === " " && !typed.text)) return;
  event.preventDefault();
  Object.assign(typed, { text: typed.text + event.key, menu: menu.name, at: event.timeStamp });
  const words = plain(typed.text);
  const terms = termsOf(typed.text);
  const choices = [...menu.options].map((option) => ({ option, text: plain(option.value || option.text) }));
  const choice =
    choices.find(({ text }) => text === words || text.endsWith(` ${words}`)) ??
    choices.find(({ text }) => text.startsWith(words)) ??
    choices.find(({ text }) => terms.every(({ fits }) => fits(text)));
  if (!choice || choice.option.selected) return;
  choice.option.selected = true;
  applyControl(menu);
}

searchBox.addEventListener("input", () => refine("q", searchBox.value));
searchBox.form.addEventListener("submit", (event) => {
  event.preventDefault();
  (resultLinks()[0] ?? main.querySelector("[role=status] a"))?.focus();
});
main.addEventListener("change", ({ target }) => applyControl(target));
document.addEventListener("click", ({ target }) => {
  if (target.matches("button[name]")) applyControl(target);
  if (target.closest("a")) keepPlace(target.closest("a"));
});

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (event.key === "/" && event.target !== searchBox) {
    event.preventDefault();
    searchBox.focus();
    searchBox.select();
  } else if (event.target.matches("select")) {
    typeInMenu(event);
  } else if (step && event.target.matches("input, .results a")) {
    event.preventDefault();
    moveFocus(step);
  }
});

history.scrollRestoration = "manual";
window.addEventListener("hashchange", () => {
  render();
  returnToPlace();
});

document.querySelector("nav a[href='#boards']").hidden = boards.length === 0;
document
  .querySelector("footer")
  .append(`Made by kireport ${page.version}. / searches, and ↓ and ↑ move through results.`);
render();
if (history.state) returnToPlace();
