#pragma once

#include "rerun/audit/outputs.h"

namespace ki {

/// Calls the code and its random reference several times each on a step's inputs, and compares the
/// distributions of their outputs. Gives what keeps the code from passing, if anything does.
Expected<std::optional<Audit>> compareDistributions(const Yardstick& yardstick, const Program& program,
                                                    Supervisor& supervisor, Step step);

}  // namespace ki
