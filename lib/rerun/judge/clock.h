#pragma once

#include <optional>

#include "rerun/measure/round.h"
#include "rerun/verdict/outcome.h"

namespace ki {

/// `clock-mismatch`, if the trials took clearly longer on the supervisor's clock than the worker's samples
/// and the cycles around an empty call explain.
std::optional<Outcome> findClockMismatch(const Round& round);

}  // namespace ki
