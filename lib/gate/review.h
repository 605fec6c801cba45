#pragma once

#include <string>
#include <vector>

#include "lint/lint.h"

namespace ki {

/// What a change does besides adding runs. It holds no pointer into a catalog.
struct Review {
  struct NamedRun {
    Digest digest;
    std::string name;
    /// As people read it: "1.6 ms".
    std::string value;
  };
  /// A published run whose standing changes, or which leaves or enters the rankings.
  struct Move {
    NamedRun run;
    std::string before;
    std::string after;
    bool wasRanked = false;
    bool isRanked = false;
    std::string reason;
  };
  /// An operation, a workload, a protocol or a tolerance that the base lacks.
  struct Novelty {
    std::string_view kind;
    Digest digest;
    std::string name;
  };
  struct Takeover {
    /// "board" or "cohort".
    std::string_view kind;
    std::string title;
    /// Absent where no run is ranked.
    std::optional<NamedRun> before;
    std::optional<NamedRun> after;
  };
  /// A new run that is slower than its project's last on that board. A measured time counts before a claim.
  struct Regression {
    NamedRun run;
    NamedRun last;
    std::string project;
    std::string board;
    double slowdown = 1;
  };

  std::vector<Move> standings;
  std::vector<Novelty> novelties;
  std::vector<Takeover> firstPlaces;
  std::vector<Regression> regressions;
};

/// `after` must be under the signers and the retractions that the change leaves.
Review reviewChange(const LintResult& before, const LintResult& after);

}  // namespace ki
