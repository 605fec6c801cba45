#pragma once

#include <string>
#include <vector>

#include "base/digest.h"
#include "document/node.h"
#include "rerun/measure/conditions.h"
#include "rerun/measure/timing_plan.h"
#include "rerun/measure/variables.h"
#include "rerun/measure/workload.h"
#include "rerun/verdict/outcome.h"

namespace ki {

/// The code of an implementation, with its inputs and the way to time it.
struct Job {
  /// The `callable.interface` of its runner.
  std::string_view interface;
  /// The function that the CUDA runner calls.
  std::string symbol;
  /// The workload's `spec` as JSON, from which the CUDA runner makes its arguments.
  std::string workload;
  /// What a module's get_inputs() must build.
  std::vector<TensorSpec> inputs;
  /// The operation's outputs that are not also its inputs.
  std::vector<std::string> outputs;
  TimingPlan timing;
  CardConditions conditions;
  /// Those of the record's variables that its workers get.
  Variables variables;

  std::string sourcePath;
  /// The bytes that were hashed. The file is not read again.
  std::string sourceBytes;
};

/// Valid, normalised manifests. The operation, the run and its environment may be absent.
struct JobManifests {
  Node implementation;
  Node workload;
  Node protocol;
  Node operation;
  Node run;
  Node environment;
  /// The typed record of `run`.
  const Run* record = nullptr;
};

}  // namespace ki
