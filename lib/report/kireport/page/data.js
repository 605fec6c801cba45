// Unpacks what page_data.cpp wrote. There, a text stands as its index in `texts`.

export const page = JSON.parse(document.getElementById("data").textContent);

const text = (index) => page.texts[index];
export const textRows = (rows) => rows.map((row) => row.map(text));

/** What a plot or a ranking needs of a run, of a run in a catalog, or of a rerun. */
function entry([name, standing, shown, rank, value, low, high]) {
  return { name: text(name), standing: text(standing), shown: text(shown), rank, value, low, high };
}

export const runs = page.runs.map((row) => {
  const [digest, source, gpu, cohort, about, facts, reruns, measured, elsewhere, advice, command] =
    row.slice(7);
  return {
    ...entry(row),
    digest,
    source: text(source),
    gpu: text(gpu),
    cohortIndex: cohort,
    causes: [],
    about: textRows(about),
    details: () => ({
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

export const cohorts = page.cohorts.map(([key, workload, gpu, members]) => ({
  key,
  workload: text(workload),
  gpu: text(gpu),
  members: members.map((member) => (Array.isArray(member) ? entry(member) : runs[member])),
}));

export const causes = page.causes.map((row, index) => {
  const [rule, severity, summary, message, help, reach, place] = row.slice(0, 7).map(text);
  const [count, gained, members] = row.slice(7);
  const cause = { index, rule, severity, summary, message, help, reach, place, count, gained };
  cause.runs = members.map((member) => runs[member]);
  for (const run of cause.runs) run.causes.push(cause);
  return cause;
});

export const rulesOf = (run) => [...new Set(run.causes.map((cause) => cause.rule))];
