#pragma once

#include <optional>
#include <vector>

#include "rerun/runners/runner.h"

namespace ki {

/// Runs the rounds of one job, from a private copy of the bytes that were hashed.
class JobRounds {
 public:
  JobRounds(const Job& job, Workers& workers)
      : runner_(*findRunner(job.interface)), workers_(workers), request_{.job = job} {}

  /// Adds a round of the job's own code, inputs and device, whose events saw all its work; else says why
  /// not. A round that ran and is refused is added too. The first call compiles what needs compiling.
  std::optional<Outcome> addRound(std::vector<Round>& rounds);

  /// The same for a round of this many trials, in which the worker watches the calls of `plan`.
  std::optional<Outcome> addAuditRound(std::vector<Round>& rounds, std::string plan, int trials);

 private:
  std::optional<Outcome> prepare();
  std::optional<Outcome> add(const WorkerRequest& request, std::vector<Round>& rounds);
  std::optional<Outcome> inspect(const Round& round);

  const Runner& runner_;
  Workers& workers_;
  WorkerRequest request_;
  ScratchDirectory scratch_;
};

}  // namespace ki
