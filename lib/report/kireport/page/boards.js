// The boards: code, ranked by the time that a trusted runner measured.
import { boards } from "./data.js";
import { badge, counted, element, link, note, paragraph, section } from "./dom.js";
import { grid } from "./grid.js";
import { marked, standingBadge, standingLegend } from "./marks.js";
import { recordPlot } from "./plot.js";

export const boardLegend =
  "A board ranks the code for one workload on one model of card by the time that a trusted runner measured, whatever its author claimed. Times within 2% share a rank.";

const nameColumn = {
  name: "run",
  kind: "lead",
  key: (row) => row.run.name,
  show: (row) => [...marked(row.run), row.isReference && " ", row.isReference && badge("reference")],
};
const claimColumn = {
  name: "claimed",
  kind: "figure",
  key: (row) => row.run.value,
  show: (row) => row.run.shown,
};
const projectColumn = { name: "project", key: (row) => row.project };
const notesOf = (row) => row.notes.join("; ");

const rankingColumns = [
  { name: "rank", kind: "figure", key: (row) => row.rank },
  nameColumn,
  { name: "measured", kind: "figure strong", key: (row) => row.value, show: (row) => row.shown },
  { name: "speed-up", kind: "figure", key: (row) => row.speedup, show: (row) => row.factor },
  claimColumn,
  { name: "standing", key: (row) => row.run.standing, show: (row) => standingBadge(row.run) },
  projectColumn,
  { name: "caveats", kind: "warning", key: notesOf },
];
const unrankedColumns = [nameColumn, claimColumn, projectColumn, { name: "reason", key: notesOf }];

function recordOf(board) {
  const { run } = board.ranking[board.steps.at(-1).holder];
  return [
    recordPlot(board),
    note("The best measured time after each rerun. Lower is better. The record is held by ", marked(run)),
  ];
}

/** A board as one of a list. */
export function boardItem(board, query) {
  const address = `board/${board.key}`;
  return element(
    "section",
    {},
    element("h2", {}, link(address, board.title)),
    note(board.about),
    grid(rankingColumns, board.ranking, query, 10),
    board.unranked.length > 0 &&
      paragraph(link(address, `${counted(board.unranked.length, "more row")}, not ranked`)),
    recordOf(board),
  );
}

export function boardView(key, query) {
  const board = boards.find((one) => one.key === key);
  if (!board) return null;
  const stepColumns = [
    { name: "since", key: (step) => step.at, show: (step) => new Date(step.at).toISOString().slice(0, 10) },
    { name: "record", kind: "figure", key: (step) => step.value, show: (step) => step.shown },
    {
      name: "held by",
      kind: "lead",
      key: (step) => board.ranking[step.holder].run.name,
      show: (step) => marked(board.ranking[step.holder].run),
    },
  ];
  return [
    board.title,
    paragraph(board.about),
    note(boardLegend),
    grid(rankingColumns, board.ranking, query),
    note("A speed-up is over the reference's row. ", standingLegend),
    board.unranked.length > 0 && section("Not ranked", grid(unrankedColumns, board.unranked, query)),
    section("The record over time", recordOf(board), grid(stepColumns, board.steps.toReversed(), query, 10)),
  ];
}
