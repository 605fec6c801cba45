#pragma once

#include <algorithm>

#include "base/digest.h"
#include "model/vocabulary.h"
#include "rerun/job/bundle.h"
#include "rerun/job/device.h"
#include "rerun/job/timing_plan.h"
#include "rerun/job/variables.h"
#include "rerun/job/workload.h"

namespace ki {

/// The forms of problem. Each has an adapter in the Python worker, which makes a call's arguments.
constexpr std::string_view kModuleForm = "module";
constexpr std::string_view kWorkloadForm = "workload";

/// The code that defines the right answer.
struct ReferenceCode {
  /// The operation is loaded, and names none.
  bool isUnnamed = false;
  /// Absent where it is not at hand, and `absence` then says why.
  std::optional<Bundle> code;
  std::string absence;
};

/// The code of an implementation, with its inputs and the way to time and check it.
struct Job {
  /// The `callable.interface` of its runner.
  std::string_view interface;
  std::string_view form = kWorkloadForm;
  /// The function or the class to call.
  std::string symbol;
  /// The code writes its results to tensors that it is given.
  bool takesOutputs = false;
  /// The code's own file cannot make its inputs.
  bool needsReference = false;
  Operands operands;
  Tolerance tolerance;
  /// The bytes that were hashed. No file is read again.
  Bundle code;
  ReferenceCode reference;
  TimingPlan timing;
  CardConditions conditions;
  /// Those of the record's variables that its workers get.
  Variables variables;

  bool isInReferencesFile() const { return reference.code && reference.code->text() == code.text(); }
  /// A file may hold both the reference and other code, which is then worth comparing with it.
  bool isItsReference() const { return isInReferencesFile() && (symbol == "Model" || symbol == "run"); }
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
