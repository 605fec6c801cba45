// The lists that can be searched, filtered and sorted.
import { boardItem, boardLegend } from "./boards.js";
import { boards, causes, cohorts, page, rulesOf, runs } from "./data.js";
import { badge, counted, element, grouped, link, note, pager, paragraph } from "./dom.js";
import { grid } from "./grid.js";
import { cohortLegend, marked, standingBadge, standingLegend, standings } from "./marks.js";
import { plain, termsOf } from "./search.js";

/** Times come before other units, and the better value first. */
const valueKey = (run) =>
  run.value === null ? null : [run.unit === "ns" ? "" : run.unit, run.isRate ? -run.value : run.value];

export const runColumns = [
  { name: "run", kind: "lead", key: (run) => run.name, show: marked },
  { name: "workload", kind: "wide", key: (run) => run.workload },
  { name: "GPU", key: (run) => run.gpu },
  { name: "value", kind: "figure strong", key: valueKey, show: (run) => run.shown },
  {
    name: "rank",
    kind: "figure",
    key: (run) => run.rank || null,
    show: (run) => run.rank > 0 && `${run.rank} of ${run.cohort.members.length}`,
  },
  { name: "standing", key: (run) => run.standing, show: standingBadge },
  { name: "date", kind: "figure", key: (run) => run.date },
];

export const causeColumns = [
  {
    name: "cause",
    kind: "lead",
    key: (cause) => `${cause.rule}: ${cause.message}`,
    show: (cause) => [
      link(`cause/${cause.id}`, `${cause.rule}: ${cause.message}`),
      cause.runs.length === 0 && element("div", { class: "detail" }, cause.place),
    ],
  },
  { name: "severity", key: (cause) => cause.severity, show: (cause) => badge(cause.severity) },
  { name: "findings", kind: "figure", key: (cause) => cause.count },
  { name: "runs", kind: "figure", key: (cause) => cause.runs.length },
];

const cohortColumns = [
  {
    name: "workload",
    kind: "lead",
    key: (cohort) => cohort.workload,
    show: (cohort) => link(`cohort/${cohort.key}`, cohort.workload),
  },
  { name: "GPU", key: (cohort) => cohort.gpu },
  { name: "runs", kind: "figure", key: (cohort) => cohort.members.length },
  {
    name: "best",
    kind: "figure strong",
    key: ({ members }) => valueKey(members[0]),
    show: ({ members }) => members[0].shown,
  },
  {
    name: "by",
    kind: "wide",
    key: ({ members }) => members[0].name,
    show: ({ members }) => [...marked(members[0]), " ", standingBadge(members[0])],
  },
];

const change = (isNew) => (page.added ? { change: (item) => [isNew(item) ? "new" : "old"] } : {});
const wordsOfRuns = (members) => members.flatMap((run) => [run.name, run.keywords, run.source]);
const asGrid = (columns) => (items, query) => grid(columns, items, query);

function showOf(run) {
  return [
    run.rank === 1 && "best of each cohort",
    run.causes.length === 0 && !run.fault && "without findings",
    run.fault && "failed or retracted",
  ].filter(Boolean);
}

/** Each filter gives the values that an item has. `words` gives what the search looks through. */
export const lists = {
  boards: {
    noun: "board",
    legend: `${boardLegend} ${standingLegend}`,
    items: boards,
    show(items, query) {
      const all = element("div", {});
      return element(
        "div",
        {},
        all,
        pager(all, items, (board) => boardItem(board, query), 10),
      );
    },
    words: ({ title, about, ranking, unranked }) => [
      `${title} ${about} best fastest`,
      [...ranking, ...unranked].map((row) => wordsOfRuns([row.run, ...row.copies])),
    ],
    filters: { gpu: (board) => [board.gpu] },
  },
  findings: {
    noun: "cause",
    legend: "A finding is a fault that a check found, and the findings that say the same have one cause.",
    items: causes,
    show: asGrid(causeColumns),
    words: (cause) => [cause.rule, cause.severity, cause.message, cause.reach, cause.place],
    filters: {
      rule: (cause) => [cause.rule],
      severity: (cause) => [cause.severity],
      ...change((cause) => cause.gained > 0),
    },
  },
  runs: {
    noun: "run",
    legend: `${cohortLegend} ${standingLegend}`,
    items: runs,
    show: asGrid(runColumns),
    words: (run) => [
      [wordsOfRuns([run]), run.workload, run.gpu, run.date, run.standing, run.fault, rulesOf(run)],
      run.rank === 1 ? "best fastest" : "",
      run.about.filter(([label]) => /^(code|model|measured|file)$/.test(label)).map(([, content]) => content),
    ],
    filters: {
      show: showOf,
      gpu: (run) => [run.gpu],
      standing: (run) => [run.standing],
      source: (run) => [run.source],
      rule: rulesOf,
      ...change((run) => run.isAdded),
    },
  },
  cohorts: {
    noun: "cohort",
    legend: cohortLegend,
    items: cohorts.toSorted((a, b) => b.members.length - a.members.length),
    show: asGrid(cohortColumns),
    words: (cohort) => [cohort.workload, cohort.gpu, "best fastest", wordsOfRuns(cohort.members)],
    filters: {
      gpu: (cohort) => [cohort.gpu],
      standing: (cohort) => cohort.members.map((member) => member.standing),
    },
  },
};

function searched(list, terms) {
  if (terms.length === 0) return list.items;
  list.texts ??= list.items.map((item) => plain(list.words(item).flat(3).join(" ")));
  return list.items.filter((item, index) =>
    terms.every(({ fits }) => fits(list.texts[index], item.digest ?? item.key)),
  );
}

/** The items that pass every filter but the one named `except`. */
function filtered(list, items, query, except) {
  const filters = Object.entries(list.filters).filter(([name]) => name !== except && query.get(name));
  return items.filter((item) =>
    filters.every(([name, valuesOf]) => valuesOf(item).includes(query.get(name))),
  );
}

/** Each choice shows how many items it would leave. */
function filterMenu(list, name, items, query) {
  list.choices ??= { standing: Object.keys(standings) };
  list.choices[name] ??= [...new Set(list.items.flatMap(list.filters[name]))].sort();
  const chosen = query.get(name);
  const counts = new Map([...list.choices[name], ...(chosen ? [chosen] : [])].map((value) => [value, 0]));
  for (const item of filtered(list, items, query, name)) {
    for (const value of new Set(list.filters[name](item))) counts.set(value, counts.get(value) + 1);
  }
  const options = [...counts].map(([value, count]) =>
    element("option", { value }, `${value} (${grouped(count)})`),
  );
  const menu = element("select", { name }, element("option", { value: "" }, "all"), options);
  menu.value = chosen ?? "";
  return element("label", {}, name === "gpu" ? "GPU" : name, menu);
}

/** Offers each word of a search that no item has all of. */
function singleWords(name, terms, query) {
  const offers = terms.map((term) => [
    " ",
    link(name, `“${term.word}” (${grouped(searched(lists[name], [term]).length)})`, {
      ...Object.fromEntries(query),
      q: term.word,
    }),
  ]);
  return terms.length > 1 ? [`. No ${lists[name].noun} has all of these words:`, offers] : [];
}

/** Names the words that are in no item of the list, and offers the search without them. */
function unknownWords(name, terms, query) {
  const unknown = terms.filter((term) => searched(lists[name], [term]).length === 0);
  if (unknown.length === 0) return singleWords(name, terms, query);
  const q = terms.flatMap((term) => (unknown.includes(term) ? [] : term.word)).join(" ");
  const words = unknown.map(({ word }) => `“${word}”`).join(" or ");
  const retry = q && link(name, `Search for “${q}”`, { ...Object.fromEntries(query), q });
  return [`. No ${lists[name].noun} matches ${words}. `, retry];
}

export function listView(name, query) {
  const list = lists[name];
  const q = query.get("q") ?? "";
  const terms = termsOf(q);
  const hits = searched(list, terms);
  const found = filtered(list, hits, query);
  const others = Object.entries(terms.length > 0 ? lists : {})
    .filter(([other]) => other !== name)
    .map(([other, otherList]) => [other, otherList.noun, searched(otherList, terms).length])
    .filter(([, , count]) => count > 0)
    .flatMap(([other, noun, count]) => [" · ", link(other, counted(count, noun), { q })]);
  const status = paragraph(
    counted(found.length, list.noun),
    others.length > 0 && " here",
    others,
    hits.length === 0 && unknownWords(name, terms, query),
  );
  status.setAttribute("role", "status");
  const menus = Object.keys(list.filters).map((filter) => filterMenu(list, filter, hits, query));
  const title = name[0].toUpperCase() + name.slice(1);
  return [
    title,
    note(list.legend),
    element("div", { class: "filters" }, menus),
    status,
    list.show(found, query),
  ];
}
