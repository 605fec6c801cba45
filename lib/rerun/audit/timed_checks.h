#pragma once

#include "rerun/audit/result.h"
#include "rerun/measure/supervisor.h"

namespace ki {

/// A timed round of code whose audit has a yardstick. Blocks of every call's outputs are read, and the
/// reference computes them afterwards. What is found amends the audit. `tolerance` is that of the times.
Expected<Round> runCheckedRound(const Program& program, Supervisor& supervisor, double tolerance,
                                Audit& audit);

}  // namespace ki
