#pragma once

#include <string>

#include "rerun/job.h"

namespace ki {

/// The worker protocol. A worker reads one JSON request on standard input, writes one JSON reply on
/// kChannelDescriptor and exits with 0. Anything else is a failure, whatever it printed.
///
/// Every reply has `version`, and then `refusal` (no-gpu or no-runtime) with `message`; or `device`; or
/// `measurement`. The last two are the timing library's (timer/kitimer.h). The PyTorch worker adds `inputs`
/// (a shape and a dtype each), `torch`, `cuda`, `graphs` and `recompiled`.
constexpr int kWorkerProtocolVersion = 1;

struct WorkerRequest {
  /// "module" goes to the PyTorch worker. The native one takes "describe", "kernel", and the self-test's
  /// "spin", "hidden-spin" and "copy".
  std::string task;
  /// The path of the module, the compiled kernel, or the self-test's kernels.
  std::string code;
  /// For a module or a kernel, its job. The self-test needs only the timing.
  Job job;
  /// The nanoseconds of a spin, or the bytes of a copy.
  double amount = 0;
};

std::string encodeRequest(const WorkerRequest& request, int device, const std::string& timerLibrary);

}  // namespace ki
