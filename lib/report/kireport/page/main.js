// Routes and keys. All state is in the address, after its #, so a link can point to any view.

import { page } from "./data.js";
import { element, link, paragraph } from "./dom.js";
import { lists, listView } from "./lists.js";
import { causeView, cohortView, overview, runView } from "./views.js";

const main = document.querySelector("main");
const searchBox = document.querySelector("input");
const views = { overview, cause: causeView, cohort: cohortView, run: runView };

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
    : Object.hasOwn(views, name) && views[name](argument);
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
  const { name, query } = currentRoute();
  const isList = Object.hasOwn(lists, name);
  value ? query.set(parameter, value) : query.delete(parameter);
  history[isList ? "replaceState" : "pushState"](null, "", `#${isList ? name : "runs"}?${query}`);
  render();
}

function moveFocus(step) {
  const links = [...main.querySelectorAll(".results a")];
  const next = links.indexOf(document.activeElement) + step;
  (next < 0 ? searchBox : links[next])?.focus();
}

searchBox.addEventListener("input", () => refine("q", searchBox.value));
searchBox.form.addEventListener("submit", (event) => {
  event.preventDefault();
  (main.querySelector(".results a") ?? main.querySelector("[role=status] a"))?.focus();
});
main.addEventListener("change", ({ target }) => {
  refine(target.name, target.value);
  main.querySelector(`select[name=${target.name}]`).focus();
});
document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("select")) return;
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (event.key === "/" && event.target !== searchBox) {
    event.preventDefault();
    searchBox.focus();
    searchBox.select();
  } else if (step && event.target.matches("input, .results a")) {
    event.preventDefault();
    moveFocus(step);
  }
});
window.addEventListener("hashchange", () => {
  render();
  window.scrollTo(0, 0);
  main.querySelector("h1").focus({ preventScroll: true });
});

document
  .querySelector("footer")
  .append(`Made by kireport ${page.version}. / searches, and ↓ and ↑ move through results.`);
render();
