#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/boards.h"
#include "survey/causes.h"
#include "survey/elsewhere.h"
#include "survey/facts.h"
#include "survey/since.h"

namespace ki {

/// The command line, as far as a report speaks of it.
struct ReportRequest {
  std::vector<std::string> paths;
  std::vector<std::string> catalog;
  std::vector<std::string> sources;
  /// Empty where the flag is not given.
  std::string run;
  std::string since;
  /// Set where the report may leave the terminal. The paths above have their public names then.
  std::optional<PublicNames> names;
};

/// All that kireport says, in any format.
struct SurveyReport {
  /// `before` is what `--since` holds, or null. A `--run` that means no checked run is an Error.
  SurveyReport(ReportRequest asked, const Survey& records, const Survey* before);

  ReportRequest request;
  const Survey& survey;
  std::optional<Since> since;
  /// The run that the report is about, if it is about one.
  const SurveyedRun* single = nullptr;
  /// The single run, or the added runs, or all; and the findings that go with them.
  SurveyedRuns runs;
  std::vector<RuleCauses> causes;
  /// The boards that have a ranking.
  std::vector<Board> boards;
  FactFinder facts;
  Elsewhere elsewhere;
};

}  // namespace ki
