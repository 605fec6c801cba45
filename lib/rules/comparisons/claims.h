#pragma once

#include <vector>

#include "analysis/comparability.h"
#include "rules/context.h"

namespace ki {

/// A statement, in a linted file, that some runs may be compared: a Comparison, or a record event.
struct StatedComparison {
  /// One of the two is set.
  const Comparison* document = nullptr;
  const RecordEvent* event = nullptr;
  /// For an event: its run, then its predecessor if that is loaded.
  std::vector<const AnyRun*> runs;
  const AnyRun* fastest = nullptr;
  std::vector<Obstacle> obstacles;
};

struct StatedComparisons {
  explicit StatedComparisons(Context& context);

  struct Unresolved {
    const Comparison* document;
    std::string field;
    std::string message;
    bool ambiguous;
  };

  std::vector<StatedComparison> resolved;
  /// The run references of Comparisons that do not mean one run, and how many do.
  std::vector<Unresolved> unresolved;
  size_t soundReferences = 0;
  /// Statements that name a run which is not loaded, or which the configuration retracts.
  size_t incomplete = 0;

 private:
  void addDocuments(Context& context);
  void addEvents(Context& context);
};

/// Reports the obstacles of one kind in every stated comparison.
void reportObstacles(Context& context, Obstacle::Kind kind, std::string_view help);

/// The cohorts with a run in a linted file.
struct LintedCohorts {
  explicit LintedCohorts(Context& context) : all(lintedCohortsOf(context.catalog())) {}

  std::vector<Cohort> all;
};

extern const Rule kHostUnstated;
extern const Rule kCacheUnstated;

/// The rule that reports obstacles of a kind.
const Rule& ruleFor(Obstacle::Kind kind);

}  // namespace ki
