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

/// Every obstacle, none if the runs are comparable. It needs no manifest but the runs: the others only let
/// it name the fields. `digestsAlone` leaves out what can change later: host labels and retractions.
std::vector<Obstacle> findObstacles(std::span<const AnyRun* const> runs, bool digestsAlone = false);

/// Says that one of the runs states a host and another does not, or nothing.
std::string describeUnstatedHost(std::span<const AnyRun* const> runs);

}  // namespace ki
