// Each view gives its title and then its content, or nothing if its route leads nowhere.

import { causes, cohorts, page, runs, textRows } from "./data.js";
import { badge, counted, element, fields, link, note, pagedList, paragraph, section, table } from "./dom.js";
import { grid } from "./grid.js";
import { causeColumns, runColumns } from "./lists.js";
import { cohortLegend, standingLegend, standings } from "./marks.js";
import { intervalPlot } from "./plot.js";

const onlyNew = page.added ? { change: "new" } : {};

function tallies(heading, rows, filter) {
  const [header, ...body] = textRows(rows);
  const linked = body.map(([label, ...counts]) => [
    link("runs", label, { [filter]: label, ...onlyNew }),
    ...counts,
  ]);
  return body.length > 0 && section(heading, table([header, ...linked], "counts"), note(page.legend));
}

function ruleItem(group) {
  const [{ rule, severity, summary, id }] = group;
  const count = group.reduce((sum, cause) => sum + (page.added ? cause.gained : cause.count), 0);
  const target =
    group.length === 1 ? link(`cause/${id}`, rule) : link("findings", rule, { rule, ...onlyNew });
  const sizes = ` ${counted(count, "finding")} with ${counted(group.length, "cause")}`;
  return [badge(severity), " ", target, sizes, element("div", { class: "detail" }, summary)];
}

function sinceBlock({ isHeading, text, rows }) {
  if (isHeading) return element("h2", {}, text);
  return rows.length > 0 ? table(textRows(rows)) : paragraph(text);
}

export function overview() {
  const byRule = new Map();
  for (const cause of causes.filter((one) => !page.added || one.gained > 0)) {
    if (!byRule.has(cause.rule)) byRule.set(cause.rule, []);
    byRule.get(cause.rule).push(cause);
  }
  return [
    page.title,
    paragraph(page.summary),
    note(standingLegend),
    byRule.size > 0 &&
      section(page.added ? "New findings" : "Findings", pagedList([...byRule.values()], ruleItem)),
    ...(page.since ?? []).map(sinceBlock),
    tallies("By source", page.bySource, "source"),
    tallies("By GPU", page.byGpu, "gpu"),
  ];
}

export function causeView(id, query) {
  const cause = causes.find((one) => one.id === id);
  if (!cause) return null;
  const about = [
    ["cause", cause.message],
    ["reach", cause.reach],
    ["help", cause.help],
    ["first at", cause.place],
  ];
  return [
    `${cause.rule}: ${counted(cause.count, cause.severity)} with one cause`,
    paragraph(`${cause.summary}.`),
    fields(about.filter(([, content]) => content)),
    cause.runs.length > 0 && section(counted(cause.runs.length, "run"), grid(runColumns, cause.runs, query)),
  ];
}

export function cohortView(key, query) {
  const cohort = cohorts.find((one) => one.key === key);
  if (!cohort) return null;
  const { draw, axis, caption } = intervalPlot(cohort.members);
  const unranked = runs.filter((run) => run.rank === 0 && run.cohort === cohort);
  return [
    `${cohort.workload} on ${cohort.gpu}`,
    paragraph(`This cohort ranks ${counted(cohort.members.length, "run")} by the figures that they state.`),
    note(`${cohortLegend} ${caption}`),
    element("div", {}, axis, pagedList(cohort.members, draw)),
    note(standingLegend),
    unranked.length > 0 && section("Not ranked", grid(runColumns, unranked, query)),
    note("Its key is ", element("code", {}, key)),
  ];
}

/** The run and its reruns, beside the best of its cohort and its own neighbours there. */
function runPlot(run, measured) {
  const members = run.cohort?.members ?? [];
  const place = members.indexOf(run);
  const near = members.filter((_, index) => index === 0 || Math.abs(index - place) <= 2);
  const entries = (place < 0 ? [...near, run] : near).flatMap((one) =>
    one === run ? [run, ...measured] : one,
  );
  const { draw, axis, caption } = intervalPlot(entries, run);
  return section("Interval", axis, entries.map(draw), note(caption));
}

function cohortLink({ cohort }) {
  if (!cohort) return note("No run in its cohort has a rank. ", cohortLegend);
  const label = `Its cohort of ${counted(cohort.members.length, "ranked run")}`;
  return paragraph(
    link(`cohort/${cohort.key}`, label),
    " ",
    element("span", { class: "detail" }, cohortLegend),
  );
}

function boardLink({ board, row }) {
  const place = row.rank ? `has rank ${row.rank} there, at a measured ${row.shown}` : "has no rank there";
  return paragraph(link(`board/${board.key}`, `Its board, ${board.title}`), `. Its code ${place}.`);
}

export function runView(digest, query) {
  const wanted = digest.startsWith("sha256:") ? digest : `sha256:${digest}`;
  const found = runs.filter((one) => one.digest.startsWith(wanted));
  if (found.length !== 1) return null;
  const [run] = found;
  const about = run.about.map(([label, content]) => [
    label,
    label === "standing" ? `${content}: ${standings[run.standing]}` : content,
  ]);
  const { tone, trust, facts, reruns, measured, elsewhere, advice, command } = run.details();
  const factSections = page.factHeadings.map((heading, state) => {
    const rows = facts.filter((fact) => fact.state === state).map((fact) => fact.field);
    return (
      rows.length > 0 && element("div", { class: `facts state${state}` }, section(heading, fields(rows)))
    );
  });
  return [
    run.name,
    element("p", { class: `trust ${tone}` }, trust),
    fields([...about, ["digest", element("code", {}, run.digest)]]),
    run.placed && boardLink(run.placed),
    !run.isServing && cohortLink(run),
    !run.isServing && run.value !== null && runPlot(run, measured),
    run.causes.length > 0 && section("Findings", grid(causeColumns, run.causes, query)),
    reruns.length > 0 && section("Reruns", table(reruns)),
    ...factSections,
    elsewhere.length > 0 && section(page.elsewhereHeading, fields(elsewhere)),
    section("To establish more", paragraph(advice), command && element("pre", {}, command)),
  ];
}
