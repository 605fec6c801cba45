#include "rules/comparisons/claims.h"

namespace ki {

extern const Rule kCrossFamilyComparison = {
    "cross-family-comparison",
    Severity::error,
    "Compared runs were measured under protocols of different families",
    R"(Protocols of different families do not time the same thing. Having no comparability.family counts as a
family of its own.)",
    "A time from CUDA events is set against a leaderboard's wall-clock score.",
    [](Context& context) {
      reportObstacles(context, Obstacle::Kind::family,
                      "measure the runs under one protocol, or drop the comparison");
    }};

}  // namespace ki
