#pragma once

#include <span>
#include <string>
#include <vector>

#include "model/serving_records.h"

namespace ki {

/// One dimension in which some runs differ, and so cannot be ranked against each other.
struct Obstacle {
  enum class Kind : uint8_t { host, family, other };

  Kind kind = Kind::other;
  std::string message;
};

/// How much of what was said of runs after they were sealed can keep them apart.
enum class Hindsight : uint8_t {
  /// Only what their digests cover.
  none,
  /// Also host labels and withdrawals.
  withoutReruns,
  all,
};

/// Every obstacle, none if the runs are comparable. It needs no manifest but the runs: the others only let
/// it name the fields.
std::vector<Obstacle> findObstacles(std::span<const AnyRun* const> runs,
                                    Hindsight hindsight = Hindsight::all);

/// Says that one of the runs states a host and another does not, or nothing.
std::string describeUnstatedHost(std::span<const AnyRun* const> runs);

}  // namespace ki
