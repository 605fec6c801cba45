#pragma once

#include "rerun/audit/expectation.h"

namespace ki {

/// Gives a program the draws that its reference had, and holds its outputs to the reference's.
Expected<Audit> auditAgainst(Expectation expected, const Program& program, Supervisor& supervisor);

std::optional<Caveat> findSameOperators(const CallTrace& code, const CallTrace& reference);

}  // namespace ki
