// The three lists that can be searched and filtered.

import { causes, cohorts, page, rulesOf, runs } from "./data.js";
import { badge, brief, counted, element, link, pagedList, paragraph } from "./dom.js";

const detail = (...parts) => element("div", { class: "detail" }, parts.filter(Boolean).join(" · "));

export function runItem(run) {
  const rank = run.rank > 0 && `rank ${run.rank} of ${cohorts[run.cohortIndex].members.length}`;
  return [
    link(`run/${run.digest}`, run.name),
    " ",
    badge(run.standing),
    detail(run.shown, rank, run.gpu, run.source, rulesOf(run).join(", ")),
  ];
}

export function causeItem(cause) {
  return [
    badge(cause.severity),
    " ",
    link(`cause/${cause.index}`, `${cause.rule}: ${cause.message}`),
    detail(
      counted(cause.count, "finding"),
      cause.runs.length > 0 ? counted(cause.runs.length, "run") : cause.place,
    ),
  ];
}

function cohortItem(cohort) {
  const [best] = cohort.members;
  return [
    link(`cohort/${cohort.key}`, `${cohort.workload} on ${cohort.gpu}`),
    detail(counted(cohort.members.length, "run"), `best ${best.shown}`, best.standing, brief(cohort.key)),
  ];
}

const change = (isNew) => (page.added ? { change: (item) => [isNew(item) ? "new" : "old"] } : {});

/** Each filter gives the values that an item has. `words` gives what the search looks through. */
export const lists = {
  findings: {
    noun: "cause",
    items: causes,
    show: causeItem,
    words: (cause) => [cause.rule, cause.severity, cause.message, cause.reach, cause.place],
    filters: {
      rule: (cause) => [cause.rule],
      severity: (cause) => [cause.severity],
      ...change((cause) => cause.gained > 0),
    },
  },
  runs: {
    noun: "run",
    items: runs,
    show: runItem,
    words: (run) => [run.name, run.digest, run.source, rulesOf(run), run.about.map(([, content]) => content)],
    filters: {
      standing: (run) => [run.standing],
      source: (run) => [run.source],
      gpu: (run) => [run.gpu],
      rule: rulesOf,
      ...change((run) => run.isAdded),
    },
  },
  cohorts: {
    noun: "cohort",
    items: cohorts.toSorted((a, b) => b.members.length - a.members.length),
    show: cohortItem,
    words: (cohort) => [cohort.key, cohort.workload, cohort.gpu, cohort.members.map((member) => member.name)],
    filters: {
      gpu: (cohort) => [cohort.gpu],
      standing: (cohort) => cohort.members.map((member) => member.standing),
    },
  },
};

function matching(list, query) {
  const wanted = (query.get("q") ?? "").toLowerCase().split(/\s+/).filter(Boolean);
  const filters = Object.entries(list.filters).filter(([name]) => query.get(name));
  if (wanted.length > 0)
    list.haystacks ??= list.items.map((item) => list.words(item).join(" ").toLowerCase());
  return list.items.filter(
    (item, index) =>
      wanted.every((word) => list.haystacks[index].includes(word)) &&
      filters.every(([name, valuesOf]) => valuesOf(item).includes(query.get(name))),
  );
}

function filterMenu(list, name, query) {
  list.choices ??= {};
  list.choices[name] ??= [...new Set(list.items.flatMap(list.filters[name]))].sort();
  const options = list.choices[name].map((value) => element("option", { value }, value));
  const menu = element("select", { name }, element("option", { value: "" }, "any"), options);
  menu.value = query.get(name) ?? "";
  return element("label", {}, name === "gpu" ? "GPU" : name, menu);
}

export function listView(name, query) {
  const list = lists[name];
  const found = matching(list, query);
  const q = query.get("q");
  const others = Object.entries(q ? lists : {})
    .filter(([other]) => other !== name)
    .map(([other, otherList]) => [
      other,
      otherList.noun,
      matching(otherList, new URLSearchParams({ q })).length,
    ])
    .filter(([, , count]) => count > 0)
    .flatMap(([other, noun, count]) => [" · ", link(other, counted(count, noun), { q })]);
  const menus = Object.keys(list.filters).map((filter) => filterMenu(list, filter, query));
  const status = paragraph(counted(found.length, list.noun), others.length > 0 && " here", others);
  status.setAttribute("role", "status");
  const title = name[0].toUpperCase() + name.slice(1);
  return [title, element("div", { class: "filters" }, menus), status, pagedList(found, list.show)];
}
