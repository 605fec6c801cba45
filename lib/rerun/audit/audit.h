#pragma once

#include "rerun/audit/result.h"
#include "rerun/job/job.h"
#include "rerun/measure/supervisor.h"

namespace ki {

/// Runs the audit's round of a job's program, and then its reference. An outcome means that the code itself
/// could not be run, or that the command was stopped.
Expected<Audit> auditJob(const Job& job, const Program& program, Supervisor& supervisor);

}  // namespace ki
