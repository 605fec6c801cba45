#pragma once

#include <vector>

#include "analysis/cohorts.h"
#include "lint/lint.h"

namespace ki {

/// A run that a change adds. Its pointers are into the catalog that it was found in.
struct NewRun {
  const AnyRun* run = nullptr;
  std::string path;
  /// The rank is 0 for a run that has no place in a cohort.
  Ranked placing;
  size_t cohortSize = 0;
  /// The best of the older runs that it beats, with their ranks before the change: the first 20 where they
  /// tie.
  std::vector<Ranked> displaced;
  size_t displacedCount = 0;
  /// How many times better it is than the best older run of its cohort.
  Figure speedup;
  /// The hardware's floor, divided by the run's time.
  Figure shareOfLimit;
  /// How many times too fast it would be for the hardware, where only its operation's name excuses it.
  Figure excusedByName;
  std::vector<Proof> proofs;
  /// The rules of the findings that are reported about it or about what it names, each once.
  std::vector<std::string_view> rules;
  bool hasError = false;
};

/// The runs that a result has and `base` lacks, most suspect first.
std::vector<NewRun> describeNewRuns(const Catalog& base, const LintResult& result);

}  // namespace ki
