#pragma once

#include "report/kireport/outline.h"
#include "survey/report.h"

namespace ki {

/// What a run is, as fields.
std::vector<TableRow> describeRun(const SurveyReport& report, const SurveyedRun& one);
/// A run's verifications as a table, which is empty if it has none.
std::vector<TableRow> rerunRows(const SurveyReport& report, const AnyRun& run);
/// The values of a run's workload on other GPUs, as fields.
std::vector<TableRow> elsewhereRows(const SurveyReport& report, const AnyRun& run);

/// What would establish more. It has no command where nothing would.
struct NextStep {
  std::string advice;
  std::string command;
};
NextStep nextStepFor(const SurveyReport& report, const AnyRun& run);

std::string_view headingOf(Fact::State state);
constexpr std::string_view kElsewhereHeading = "The same workload on other hardware (not comparable)";

/// The report on one run.
Outline runOutline(const SurveyReport& report, const SurveyedRun& one);

}  // namespace ki
