#pragma once

#include <limits>
#include <optional>
#include <string>

#include "base/process.h"
#include "document/tree.h"
#include "rerun/measure/build_cache.h"
#include "rerun/measure/installation.h"
#include "rerun/measure/request.h"
#include "rerun/measure/round.h"
#include "rerun/measure/stop_signal.h"

namespace ki {

struct WorkerSettings {
  /// As CUDA numbers them, or kHostDevice.
  int device = 0;
  std::string python = defaultPython();
  std::string nvcc;
  /// For one round or one compilation.
  double timeLimitSeconds = 600;
  /// For everything together.
  double budgetSeconds = std::numeric_limits<double>::infinity();
};

/// Starts the processes that touch the device or a record's code. This process never does either, so no
/// crash or hang of theirs can lose a result.
class Workers {
 public:
  explicit Workers(const WorkerSettings& settings) : settings_(settings), stop_(settings.budgetSeconds) {}

  const WorkerSettings& settings() const { return settings_; }
  bool onHost() const { return settings_.device == kHostDevice; }

  /// The GPU, or `no-gpu`. It is looked for once.
  const OrOutcome<Device>& device();

  /// What starts the PyTorch worker.
  std::vector<std::string> pythonCommand() const;

  BuildCache& builds() { return builds_; }

  /// Surveys the device, and then runs the round on it.
  OrOutcome<Round> runRound(const WorkerRequest& request);

  /// A worker's reply, which lives in `tree`.
  OrOutcome<Node> ask(const WorkerRequest& request, Tree& tree);

  /// Runs a program under the time limit. `role` names it in the outcome of a failure. One that `isOwed` does
  /// not heed the budget or an interrupt, and has half a minute at most.
  OrOutcome<ProcessResult> run(Subprocess process, std::string_view role, bool isOwed = false) const;

 private:
  OrOutcome<DeviceSurvey> survey();

  WorkerSettings settings_;
  StopSignal stop_;
  BuildCache builds_;
  std::optional<OrOutcome<Device>> device_;
};

}  // namespace ki
