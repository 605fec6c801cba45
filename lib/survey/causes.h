#pragma once

#include <string>
#include <vector>

#include "rules/rule.h"
#include "survey/survey.h"

namespace ki {

/// The findings of one rule that say the same.
struct Cause {
  const Finding& first() const { return *findings.front(); }

  std::vector<const Finding*> findings;
  /// The runs that the findings bear on.
  SurveyedRuns runs;
  /// "the source x and the GPU y": what several runs all have, if anything.
  std::string shared;
};

struct RuleCauses {
  const Rule* rule = nullptr;
  Severity severity = Severity::error;
  size_t findings = 0;
  /// The commonest first.
  std::vector<Cause> causes;
};

/// Errors come first, and then the rules with the most findings.
std::vector<RuleCauses> groupByCause(const std::vector<const Finding*>& findings, const SurveyedRuns& runs);

}  // namespace ki
