#pragma once

#include <span>
#include <string>
#include <vector>

#include "analysis/cohorts.h"

namespace ki {

/// One dimension in which some runs differ, and so cannot be ranked against each other.
struct Obstacle {
  enum class Kind : uint8_t { host, family, other };

  Kind kind = Kind::other;
  std::string message;
  /// Set where the obstacle is one run whose rank is spoilt.
  const AnyRun* spoilt = nullptr;
};

/// Every obstacle, none if the runs are comparable. It needs no manifest but the runs: the others only let
/// it name the fields.
std::vector<Obstacle> findObstacles(std::span<const AnyRun* const> runs,
                                    Hindsight hindsight = Hindsight::all);

/// Says that one of the runs states a host and another does not, if that is so.
std::optional<std::string> describeUnstatedHost(std::span<const AnyRun* const> runs);

}  // namespace ki
