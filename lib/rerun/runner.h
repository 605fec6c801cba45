#pragma once

#include <optional>
#include <vector>

#include "rerun/scratch.h"
#include "rerun/workers.h"

namespace ki {

/// Runs the rounds of one job, from a private copy of the bytes that were hashed.
class Runner {
 public:
  Runner(const Job& job, Workers& workers) : workers_(workers), request_{.job = job} {}

  /// Adds a round of the job's own code, inputs and device, whose events saw all its work; else says why
  /// not. A round that ran and is refused is added too. The first call compiles what needs compiling.
  std::optional<Outcome> addRound(std::vector<Round>& rounds);

 private:
  std::optional<Outcome> prepare();
  std::optional<Outcome> inspect(const Round& round);

  Workers& workers_;
  WorkerRequest request_;
  ScratchDirectory scratch_;
  Toolchain compiledWith_;
};

}  // namespace ki
