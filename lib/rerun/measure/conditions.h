#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "document/node.h"
#include "rerun/measure/round.h"
#include "rerun/verdict/stopping_rule.h"

namespace ki {

/// The format has no field for the clock that a card was locked at, so a recording gives it as a measurement.
constexpr std::string_view kClockMetric = "sm_clock";
constexpr std::string_view kClockUnit = "mhz";

/// How a record says that its card was set.
struct CardConditions {
  Figure powerLimitWatts;
  /// The protocol's, where the environment states another.
  Figure contradictedLimitWatts;
  bool clocksLocked = false;
  Figure smClockMHz;
  std::optional<bool> ecc;
};

/// From the `spec` of each. The environment and the run may be absent.
CardConditions readCardConditions(Node protocol, Node environment, Node run);

/// `conditions-differ`, with the command that would mend it, if the card was not set so in these rounds.
std::optional<Outcome> findOtherConditions(const CardConditions& stated, std::span<const Round> rounds);

/// The same for a new record, which must not state a limit that it was not measured under.
std::optional<Outcome> findUnfitForRecord(const CardConditions& stated, std::span<const Round> rounds);

/// Settings that may differ from the record's, and could explain a miss in one direction only.
std::vector<Excuse> cardExcuses(const CardConditions& stated, std::span<const Round> rounds);

/// Which of the conditions NVML could not show, and which cannot be true.
std::vector<std::string> uncheckedConditions(const CardConditions& stated, std::span<const Round> rounds);

/// The lowest of the rounds' readings.
Figure smClockOf(std::span<const Round> rounds);

}  // namespace ki
