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
constexpr std::string_view kDefinitionForm = "definition";
constexpr std::string_view kTaskForm = "task";

/// The file beside a reference that tells the adapter of a definition or a task which inputs to make.
constexpr std::string_view kCaseFile = "kiverify-case.json";
/// The `data.generator` of tensors that an adapter makes: from a file, or by a function of the problem.
constexpr std::string_view kFileGenerator = "safetensors";
constexpr std::string_view kCustomGenerator = "custom";
constexpr std::string_view kTaskGenerator = "generate_input";

/// The code that defines the right answer.
struct ReferenceCode {
  /// The operation is loaded, and names none.
  bool isUnnamed = false;
  /// Absent where it is not at hand, and `absence` then says why.
  std::optional<Bundle> code;
  std::string absence;
  /// Its bundle is there, with a file that is not the record's.
  bool isChanged = false;
  /// What lies beside the code for one workload: its kCaseFile, and files of tensors.
  Files data;
  /// What a record holds for the artifact that its workload cites, by path.
  Files cited;

  Bundle withData() const {
    Bundle all = *code;
    for (const auto& [name, bytes] : data) all.files[name] = bytes;
    return all;
  }
};

/// The keyword arguments of a task's `generate_input`.
struct TaskCase {
  /// "size=127 seed=4242"
  std::string label;
  /// As a kCaseFile.
  std::string json;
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
  /// Whether a Python function is handed its outputs. Where that is not stated, its signature decides.
  std::optional<bool> passesDestinations;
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
  /// For a score over several cases: each of them, and whether their times have a geometric mean.
  std::vector<TaskCase> suite;
  bool isGeometric = false;

  bool isInReferencesFile() const { return reference.code && reference.code->digest() == code.digest(); }
  /// A file may hold both the reference and other code, which is then worth comparing with it.
  bool isItsReference() const {
    return isInReferencesFile() &&
           (form == kTaskForm ? symbol == "ref_kernel" : symbol == "Model" || symbol == "run");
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
