// Unpacks what page_data.cpp wrote. There, a text stands as its index in `texts`.

export const page = JSON.parse(document.getElementById("data").textContent);

const text = (index) => page.texts[index];
export const textRows = (rows) => rows.map((row) => row.map(text));

/** What a plot or a ranking needs of a run, of a run in a catalog, or of a rerun. A time is in nanoseconds. */
function entry([name, standing, fault, shown, unit, rank, value, low, high, flags]) {
  return {
    name: text(name),
    standing: text(standing),
    fault: text(fault),
    shown: text(shown),
    unit: text(unit),
    rank,
    value,
    low,
    high,
    isDerived: (flags & 1) > 0,
    isRate: (flags & 2) > 0,
    isTimeOnly: (flags & 4) > 0,
    isServing: (flags & 8) > 0,
    causes: [],
  };
}

export const cohorts = page.cohorts.map(([key, workload, gpu]) => ({
  key,
  workload: text(workload),
  gpu: text(gpu),
}));

export const runs = page.runs.map((row) => {
  const [digest, source, gpu, workload, date, keywords] = [row[10], ...row.slice(11, 16).map(text)];
  const [cohort, tone, trust, about, facts, reruns, measured, elsewhere, advice, command] = row.slice(16);
  return {
    ...entry(row),
    ...{ digest, source, gpu, workload, date, keywords },
    cohort: cohorts[cohort],
    about: textRows(about),
    details: () => ({
      tone: text(tone),
      trust: text(trust),
      facts: facts.map(([state, topic, sentence]) => ({ state, field: [text(topic), text(sentence)] })),
      reruns: textRows(reruns),
      measured: measured.map(entry),
      elsewhere: textRows(elsewhere),
      advice: text(advice),
      command: text(command),
    }),
  };
});
for (const index of page.added ?? []) runs[index].isAdded = true;

/** A run of a catalog has no view of its own, and is written out where it is needed. */
const runOf = (member) => (Array.isArray(member) ? entry(member) : runs[member]);

for (const [index, cohort] of cohorts.entries()) cohort.members = page.cohorts[index][3].map(runOf);

function boardRow({ run, copies, project, notes, ...rest }) {
  return {
    ...rest,
    run: runOf(run),
    copies: copies.map(runOf),
    project: text(project),
    notes: notes.map(text),
  };
}

export const boards = page.boards.map((packed) => {
  const board = { ...packed, ranking: packed.ranking.map(boardRow), unranked: packed.unranked.map(boardRow) };
  for (const row of [...board.ranking, ...board.unranked]) {
    for (const run of row.copies) run.placed = { board, row };
  }
  return board;
});

export const causes = page.causes.map((row) => {
  const [rule, severity, summary, message, help, reach, place] = row.slice(0, 7).map(text);
  const [id, count, gained, members] = row.slice(7);
  const cause = { id, rule, severity, summary, message, help, reach, place, count, gained };
  cause.runs = members.map((member) => runs[member]);
  for (const run of cause.runs) run.causes.push(cause);
  return cause;
});

export const rulesOf = (run) => [...new Set(run.causes.map((cause) => cause.rule))];
