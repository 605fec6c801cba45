#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "rerun/outcome.h"
#include "rerun/round.h"

namespace ki {

/// `escaped-work`, if the device was still busy after the stop event.
std::optional<Outcome> findEscapedWork(const Round& round);

/// What makes a round's times say nothing of the record: a slowdown, another process or a recompile.
std::optional<Outcome> findDisturbance(const Round& round);

/// What a reader should know of the device's state, though it does not change the verdict.
std::vector<std::string> conditionNotes(std::span<const Round> rounds);

/// The reasons for lowered clocks that matter to a timing, such as "power cap".
std::vector<std::string> clockReasonNames(const DeviceReading& reading);

}  // namespace ki
