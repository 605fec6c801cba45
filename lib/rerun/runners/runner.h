#pragma once

#include "rerun/job/job.h"
#include "rerun/measure/supervisor.h"

namespace ki {

/// What a command has compiled, by all that went into it.
using Builds = std::map<std::string, Program>;

/// A way to run an implementation's code. Its folder defines one, and the table in runners.cpp lists it.
struct Runner {
  /// The `callable.interface` that it serves.
  std::string_view interface;
  /// Its code may read the variables that tune PyTorch, Triton and CuPy.
  bool runsPython = false;
  /// Adds the form and the symbol to a job that has its operands, or says why it cannot run them.
  std::optional<std::string> (*bind)(const JobManifests& manifests, Job& job);
  /// Before the first round: builds what needs building, and says which worker loads which file.
  Expected<Program> (*prepare)(const Job& job, Supervisor& supervisor, Builds& builds);
  /// The files that code in place loads from its folder, by their paths from there.
  Expected<std::vector<std::string>> (*listFiles)(const Job& job, Supervisor& supervisor);
};

/// What each way of calling code is named in a manifest.
constexpr std::string_view kEagerInterface = "torch_eager";
constexpr std::string_view kSolutionInterface = "kernelbench_solution";
constexpr std::string_view kFunctionInterface = "python_function";
constexpr std::string_view kDestinationInterface = "python_destination";
constexpr std::string_view kModuleFunctionInterface = "module_function";
constexpr std::string_view kExtensionInterface = "torch_extension";
constexpr std::string_view kExtensionDestinationInterface = "torch_extension_destination";
constexpr std::string_view kCudaInterface = "kiverify_cuda";

/// Why kiverify cannot make the tensors of a workload, if it cannot.
std::optional<std::string> workloadObstacle(const Operands& operands);
/// Why Python code cannot be given the operation's inputs from the workload, if it cannot.
std::optional<std::string> argumentObstacle(const Operands& operands);

/// For a file that the code loaded, and that no record would hold or name.
Outcome refusalOfStray(std::string_view path);

const Runner* findRunner(std::string_view interface);
std::vector<std::string> runnerInterfaces();

}  // namespace ki
