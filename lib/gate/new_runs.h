#pragma once

#include <vector>

#include "analysis/cohorts.h"

namespace ki {

/// A run that a change adds. Its pointers are into the catalog that it was found in.
struct NewRun {
  const AnyRun* run = nullptr;
  std::string path;
  /// Its place in its cohort. The rank is 0 where it has none, and `unranked` says why, as the end of "it …".
  Ranked standing;
  size_t cohortSize = 0;
  std::string unranked;
  /// The best of the older runs that it beats, with their ranks before the change: the first 20 where they
  /// tie.
  std::vector<Ranked> displaced;
  size_t displacedCount = 0;
};

/// The linted runs of `head` that `base` does not have as linted runs, in path order.
std::vector<const AnyRun*> runsAddedTo(const Catalog& base, const Catalog& head);

/// Both catalogs are linked.
std::vector<NewRun> describeNewRuns(const Catalog& base, const Catalog& head);

}  // namespace ki
