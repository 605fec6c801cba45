#pragma once

#include "report/kireport/outline.h"
#include "survey/report.h"

namespace ki {

/// "8,579 runs in export.jsonl.zst".
std::string titleOf(const SurveyReport& report);
/// The runs that an overview counts: the added ones under `--since`, and otherwise all.
const SurveyedRuns& countedRuns(const SurveyReport& report);
/// The standings and the findings of those runs, in a sentence or two.
std::string summaryOf(const SurveyReport& report);

/// Standings and evidence for each label, as a table.
Block tallyTable(std::string_view heading, const std::vector<Tally>& tallies);
constexpr std::string_view kEvidenceLegend =
    "The last four columns count the runs that come with an output check, raw samples, a digest or commit of "
    "their code, and a host label.";

/// "All 43 runs have the source x."
std::string describeReach(const Cause& cause);
/// A field for each cause, for a report that has few.
std::vector<TableRow> findingFields(const std::vector<RuleCauses>& groups);

/// What `--since` found, besides the added runs and their findings.
Outline sinceOutline(const Since& since);

Outline boardsOutline(const std::vector<Board>& boards);

/// The report on many runs.
Outline overviewOutline(const SurveyReport& report);

}  // namespace ki
