#pragma once

#include "rerun/measure/scratch.h"
#include "rerun/measure/workers.h"

namespace ki {

/// A way to run an implementation's code. Its folder defines one, and the table in runners.cpp lists it.
struct Runner {
  /// The `callable.interface` that it serves.
  std::string_view interface;
  /// Its code may read the variables that tune PyTorch, Triton and CuPy.
  bool runsPython = false;
  /// Adds what its worker needs to a job that has its inputs and outputs, or says why it cannot run them.
  std::optional<std::string> (*bind)(const JobManifests& manifests, Job& job);
  /// Before the first round: builds the request's job, and says which worker runs which file.
  std::optional<Outcome> (*prepare)(Workers& workers, const ScratchDirectory& scratch,
                                    WorkerRequest& request);
  /// Why a round was not of this job, if it can tell.
  std::optional<Outcome> (*check)(const Job& job, const Round& round) = nullptr;
};

const Runner* findRunner(std::string_view interface);
std::vector<std::string> runnerInterfaces();

}  // namespace ki
