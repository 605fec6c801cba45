#pragma once

#include "rerun/audit/result.h"
#include "rerun/job/job.h"
#include "rerun/measure/supervisor.h"

namespace ki {

/// Watches a round of code that has no reference to be compared with, for the faults that show without one.
/// `absence` is the audit if there are none.
Expected<Audit> auditAlone(const Job& job, const Program& program, Supervisor& supervisor, Audit absence);

}  // namespace ki
