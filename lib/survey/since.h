#pragma once

#include <vector>

#include "survey/survey.h"

namespace ki {

/// What changed from one set of records to another.
struct Since {
  Since(const Survey& before, const Survey& after);

  /// A cohort in which no run that was first still is.
  struct Takeover {
    const Cohort* before = nullptr;
    const Cohort* after = nullptr;
  };

  SurveyedRuns added;
  SurveyedRuns removed;
  /// The runs that are still there, but were retracted, superseded, unpublished or refuted since.
  SurveyedRuns withdrawn;
  std::vector<const Finding*> gained;
  std::vector<const Finding*> lost;
  std::vector<Takeover> takeovers;
};

}  // namespace ki
