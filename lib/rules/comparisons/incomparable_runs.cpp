#include "rules/comparisons/claims.h"

namespace ki {

extern const Rule kIncomparableRuns = {
    "incomparable-runs",
    Severity::error,
    "Compared runs differ in workload, protocol or metric, or one is not ranked",
    R"(The registry would never rank them together. This covers protocols that differ within one family, and
runs that did not pass, are withdrawn or have no primary value. Serving runs must share every part of their
cohort key. A Comparison lapses once the configuration retracts one of its runs, and counts as skipped unless
--base shows it to be new.)",
    "One run has a batch of 8, and the other of 64.",
    [](Context& context) {
      reportObstacles(context, Obstacle::Kind::other,
                      "compare passed runs of one workload, protocol and metric");
    }};

}  // namespace ki
