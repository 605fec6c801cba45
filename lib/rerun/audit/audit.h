#pragma once

#include <string>
#include <vector>
#include "rerun/audit/result.h"
#include "rerun/runners/job_rounds.h"

namespace ki {

/// What an audit adds to a run besides its result.
struct AuditTrail {
  /// It gets a round that ran and was refused.
  std::vector<Round>& rounds;
  std::vector<std::string>& notes;
};

/// Runs the audit's round of a job, and then its reference. An outcome means that the code itself could not
/// be run, or that the command was stopped.
OrOutcome<Audit> auditJob(const Job& job, JobRounds& rounds, Workers& workers, AuditTrail trail);

}  // namespace ki
