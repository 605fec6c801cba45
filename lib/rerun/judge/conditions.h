#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "rerun/measure/round.h"
#include "rerun/plan/run_plan.h"

namespace ki {

/// `conditions-differ`, with the command that would mend it, if the card was not set so in these rounds.
std::optional<Outcome> findOtherConditions(const CardConditions& stated, std::span<const Round> rounds);

/// The same for a new record, which must not state a limit that it was not measured under.
std::optional<Outcome> findOtherConditionsForRecord(const CardConditions& stated,
                                                    std::span<const Round> rounds);

/// Settings that may differ from the record's, and could explain a miss in one direction only.
std::vector<Excuse> cardExcuses(const CardConditions& stated, std::span<const Round> rounds,
                                double tolerance);
/// Those of the card, its power cap, other software than the record's, and the plan's own.
std::vector<Excuse> allExcuses(const RunPlan& plan, std::span<const Round> rounds, double tolerance);

/// Which of the conditions NVML could not show, and which cannot be true.
std::vector<std::string> uncheckedConditions(const CardConditions& stated, std::span<const Round> rounds);

/// The lowest of the rounds' readings.
Figure smClockOf(std::span<const Round> rounds);

}  // namespace ki
