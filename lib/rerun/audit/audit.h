#pragma once

#include "rerun/audit/result.h"
#include "rerun/job/job.h"
#include "rerun/measure/supervisor.h"

namespace ki {

/// Checks a job's program against its reference, on the draws of `seed` or of a new one. An outcome means
/// that the code itself could not be run, or that the command was stopped.
Expected<Audit> auditJob(const Job& job, const Program& program, Supervisor& supervisor,
                         std::optional<uint64_t> seed);

}  // namespace ki
