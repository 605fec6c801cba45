#pragma once

#include <string>
#include <vector>

#include <algorithm>
#include <map>
#include "base/digest.h"
#include "document/node.h"
#include "model/vocabulary.h"
#include "rerun/measure/conditions.h"
#include "rerun/measure/timing_plan.h"
#include "rerun/measure/variables.h"
#include "rerun/measure/workload.h"
#include "rerun/verdict/outcome.h"

namespace ki {

/// Who makes a call's arguments: kiverify from the workload, or get_inputs() of the reference or of the
/// code's own file.
enum class InputSource : uint8_t { workload, reference, file };

/// The code that defines the right answer.
struct ReferenceCode {
  /// The operation names one.
  bool isNamed = false;
  /// Empty where it is not at hand, and `absence` then says why.
  std::string path;
  std::string bytes;
  std::string absence;
};

/// The code of an implementation, with its inputs and the way to time and check it.
struct Job {
  /// The `callable.interface` of its runner.
  std::string_view interface;
  /// The function to call, unless the code is a module.
  std::string symbol;
  /// The workload's `spec` as JSON, and its tensors and scalars.
  std::string workload;
  WorkloadData data;
  InputSource inputsFrom = InputSource::workload;
  /// The dtype that a module is cast to, if any.
  std::string precision;

  /// The operation's inputs and outputs, in order. An output whose size is not stated has no dtype.
  std::vector<std::string> parameters;
  std::vector<TensorSpec> results;
  /// It writes its results to tensors that it is given.
  bool takesOutputs = false;
  /// The operation's `semantics.mutation`, or empty where that is not loaded.
  std::string mutation;
  Tolerance tolerance;
  ReferenceCode reference;

  TimingPlan timing;
  CardConditions conditions;
  /// Those of the record's variables that its workers get.
  Variables variables;

  std::string sourcePath;
  /// The bytes that were hashed. The file is not read again.
  std::string sourceBytes;

  /// Whether a tensor is a result and not also an input.
  bool isOutput(std::string_view name) const {
    return std::ranges::count(results, name, &TensorSpec::name) > 0 &&
           std::ranges::count(parameters, name) == 0;
  }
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
  /// The operation's axes that have a value in the workload.
  std::map<std::string, int64_t, std::less<>> axes;
};

}  // namespace ki
