#pragma once

#include "rerun/job/timing_plan.h"
#include "rerun/measure/monitor.h"
#include "rerun/measure/session.h"

namespace ki {

/// Code that is ready to run: the process to start, and what to tell it.
struct Program {
  Launch launch;
  StartRequest start;
  /// Built-in kernels have none.
  std::optional<ProblemRequest> problem;
  LoadRequest code;
  /// The problem is the reference's module, so a failure before the code is loaded is the reference's.
  bool isPosedByReference = false;
  /// The inputs must have the shapes and dtypes of the workload.
  bool checksInputs = false;
  /// What built the code, unless the worker says it.
  std::optional<Toolchain> toolchain;
};

/// Takes some of a round's trials in hand.
class TrialWatcher {
 public:
  virtual ~TrialWatcher() = default;
  /// Trials count from 0, and discarded ones come before that. True means that the watcher has set the
  /// inputs, and gets to see the outputs.
  virtual bool before(Session& session, int trial) = 0;
  virtual void after(Session& session) = 0;
};

/// Drives each trial of a worker, and reads the card's state for itself.
class Supervisor {
 public:
  /// `device` is as CUDA numbers them, or kHostDevice.
  Supervisor(Launcher& launcher, int device, std::string nvcc = "nvcc")
      : launcher_(launcher), number_(device), nvcc_(std::move(nvcc)) {}

  Launcher& launcher() const { return launcher_; }
  const std::string& nvcc() const { return nvcc_; }
  bool onHost() const { return number_ == kHostDevice; }
  /// The GPU, or `no-gpu`. It is looked for once.
  const Expected<Device>& device();

  /// A new worker that has its first inputs and has loaded its code.
  Session open(const Program& program);
  /// A round in a new worker.
  Expected<Round> runRound(Program program, const TimingPlan& plan, TrialWatcher* watcher = nullptr);
  /// The warm-up and the trials of the code that a worker has loaded. It means nothing if the session fails.
  Round timeCalls(Session& session, const TimingPlan& plan, TrialWatcher* watcher = nullptr) const;

 private:
  Session begin(const Program& program);
  static void prepare(Session& session, const Program& program);

  Launcher& launcher_;
  int number_;
  std::string nvcc_;
  std::optional<Expected<Device>> device_;
  std::optional<Monitor> monitor_;
};

}  // namespace ki
