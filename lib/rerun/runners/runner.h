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
  /// Adds what its worker needs to a job that has its workload, operation and reference, or says why it
  /// cannot run them.
  std::optional<std::string> (*bind)(const JobManifests& manifests, Job& job);
  /// Before the first round: builds the request's job, and says which worker runs which file.
  std::optional<Outcome> (*prepare)(Workers& workers, const ScratchDirectory& scratch,
                                    WorkerRequest& request);
  /// Why a round was not of this job, if it can tell.
  std::optional<Outcome> (*check)(const Job& job, const Round& round) = nullptr;
};

/// What each way of calling code is named in a manifest.
constexpr std::string_view kEagerInterface = "torch_eager";
constexpr std::string_view kSolutionInterface = "kernelbench_solution";
constexpr std::string_view kFunctionInterface = "python_function";
constexpr std::string_view kCudaInterface = "kiverify_cuda";

/// Why kiverify cannot make the tensors of a job's workload, if it cannot.
std::optional<std::string> workloadObstacle(const Job& job);
/// Why Python code cannot be given the operation's inputs from the workload, if it cannot.
std::optional<std::string> argumentObstacle(const Job& job);

const Runner* findRunner(std::string_view interface);
std::vector<std::string> runnerInterfaces();

}  // namespace ki
