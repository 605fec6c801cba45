#pragma once

#include <string>

#include "rerun/measure/job.h"
#include "rerun/measure/round.h"

namespace ki {

/// The worker protocol. A worker reads one JSON request on standard input, writes one JSON reply on
/// kChannelDescriptor and exits with 0. Anything else is a failure, whatever it printed. A worker that exits
/// with another status may leave one line on the channel that says why.
///
/// Every reply has `version`, and then `refusal` (no-gpu or no-runtime) with `message`; or the timing
/// library's `device`, `survey` or `measurement` (timer/kitimer.h); or `kernels`, a list with a `measurement`
/// each. The PyTorch worker adds `inputs` (a shape and a dtype each), `torch`, `cuda`, `precision`, `graphs`,
/// `recompiled` and `inputsRepeat`. With an `audit`, the reply has the `calls` of watched_call.h.
constexpr int kWorkerProtocolVersion = 1;

struct WorkerRequest {
  /// The native worker takes "describe", "survey", "kernel", "calibrate", and the self-test's "spin",
  /// "hidden-spin" and "copy". The PyTorch worker runs a round unless it is "reference".
  std::string task;
  /// The path of the module, the compiled kernel, or the built-in kernels.
  std::string code;
  /// The path of the reference, for a job that takes its inputs from there.
  std::string reference;
  /// The calls to watch, as JSON, if any.
  std::string audit;
  /// cuDNN must not use TF32.
  bool withoutTf32 = false;
  /// For a module or a kernel, its job. Built-in kernels need only the timing.
  Job job;
  /// The nanoseconds of a spin, or the bytes of a copy.
  double amount = 0;
  /// Of the device to survey.
  std::string uuid;
  /// Changes to the worker's environment beyond the job's.
  VariableChanges variables;
  /// Set for another worker than the native one. Its libraries are sent to the command's build cache.
  std::vector<std::string> command;
  /// What built the code, unless the worker's reply says it.
  std::optional<Toolchain> toolchain;
  /// It runs even after the command has been told to stop.
  bool isOwed = false;
};

std::string encodeRequest(const WorkerRequest& request, int device);

}  // namespace ki
