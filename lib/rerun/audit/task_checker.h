#pragma once

#include "rerun/audit/outputs.h"

// A task of GPU MODE brings a checker, which takes the place of kiverify's own comparison. It runs in the
// reference's process, on inputs that are made anew there and on a copy of the code's outputs.

namespace ki {

/// Gives a task's code the audit's draws. A wide draw can only add a caveat.
Expected<Audit> auditByChecker(const Job& job, const Program& program, Supervisor& supervisor, uint64_t seed);

/// The fault that the checker finds in what was read of a timed call, if any. `reference` has just taken the
/// same step, which gave `expected`.
Expected<std::optional<Audit>> checkTimedCall(const Yardstick& yardstick, Session& reference,
                                              const Step& step, std::vector<Capture> found,
                                              const std::vector<Capture>& expected);

}  // namespace ki
