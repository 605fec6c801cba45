#pragma once

#include <optional>
#include <vector>

#include "analysis/comparability.h"

namespace ki {

/// A ranked run, with how far its figures can be trusted.
struct Placing : Ranked {
  std::string_view unit;
  /// The run's confidence95, or else mean ∓ 1.96·std/√n.
  Figure low;
  Figure high;
  /// The run states no interval, and this one was worked out.
  bool isDerived = false;
  /// The value over the best run's, and the half-width of that ratio's 95% interval.
  Figure ratio;
  Figure ratioUncertainty;
  /// The place beside a neighbour rests on intervals that overlap.
  bool overlaps = false;
  /// The value is no further from a neighbour than their source's rounding.
  bool withinRounding = false;
};

/// A ranked run with its interval. What depends on its neighbours is left unset.
Placing placingOf(const Ranked& ranked);

/// The answer to "may these runs be compared, and who wins".
struct Placings {
  bool comparable() const { return obstacles.empty(); }

  std::vector<const AnyRun*> runs;
  std::vector<Obstacle> obstacles;
  /// How comparable runs leave open whether they shared a host, if they do.
  std::optional<std::string> unstatedHost;
  /// The key that comparable runs share, if their workload is loaded.
  std::optional<Digest> key;
  /// Empty unless the runs are comparable kernel runs: serving runs have no single rank.
  std::vector<Placing> ranking;
};

/// `known` are the errors that spoil the runs' ranks, which take the place of the bare fact that they are
/// spoilt.
Placings compareRuns(std::vector<const AnyRun*> runs, std::vector<Obstacle> known = {});

}  // namespace ki
