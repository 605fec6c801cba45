#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "rerun/measure/round.h"
#include "rerun/verdict/outcome.h"

namespace ki {

/// What makes a round's times say nothing of the record: a slowdown, another process, a recompile, or inputs
/// that should have been new.
std::optional<Outcome> findDisturbance(const Round& round);

/// Adds what a reader should know of the rounds' conditions, though it does not change the verdict.
void addRoundNotes(std::span<const Round> rounds, std::vector<std::string>& notes);

/// Adds a note unless it is there.
void addNote(std::vector<std::string>& notes, std::string note);

/// The reasons for lowered clocks that matter to a timing, such as "power cap".
std::vector<std::string> clockReasonNames(const DeviceReading& reading);

}  // namespace ki
