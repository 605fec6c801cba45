#pragma once

#include <functional>
#include <set>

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

/// Makes the requests of a round's calls. This one only times them, and others also look at their outputs.
class TrialDriver {
 public:
  explicit TrialDriver(TimingPlan timing) : plan(std::move(timing)) {}
  virtual ~TrialDriver() = default;

  /// The requests of a trial with an empty call, before the code is loaded.
  virtual void runEmpty(Session& session);
  virtual kitimer_trial warmUp(Session& session) { return session.call({}); }
  /// What comes before a trial, and is no part of its cycle. Trials count from 0, after the discarded ones.
  virtual void lead(Session& /*session*/, int /*trial*/) {}
  virtual kitimer_trial run(Session& session, int trial);

  const TimingPlan plan;
};

/// How a command's processes are confined.
struct Isolation {
  bool isSandboxed = false;
  /// Why they are confined less than was asked, if that is so.
  std::string note;

  std::string_view name() const { return isSandboxed ? "sandbox" : "none"; }
};

struct SupervisorSettings {
  /// As CUDA numbers them, or kHostDevice.
  int device = 0;
  std::string nvcc = "nvcc";
  /// The code is the user's own, so it runs even where there can be no sandbox.
  bool trustsCode = false;
  /// A PyTorch that cannot use CUDA runs the code on the CPU.
  bool mayUseHost = false;
};

/// Drives each trial of a worker, and reads the card's state for itself.
class Supervisor {
 public:
  Supervisor(Launcher& launcher, SupervisorSettings settings)
      : launcher_(launcher), settings_(std::move(settings)) {}

  Launcher& launcher() const { return launcher_; }
  const std::string& nvcc() const { return settings_.nvcc; }
  bool onHost() const { return settings_.device == kHostDevice; }
  Isolation isolation() const { return {launcher_.confinement != Confinement::none, isolationNote_}; }
  /// The GPU, or `no-gpu`. It is looked for once.
  const Expected<Device>& device();

  /// A new worker that has its first inputs and has loaded its code.
  Session open(const Program& program);
  /// The device and the software of an open worker, as a round without trials.
  Round describe(Session& session, const Program& program) const;
  /// A round in a new worker.
  Expected<Round> runRound(Program program, TrialDriver& driver);
  Expected<Round> runRound(const Program& program, const TimingPlan& plan);
  /// The warm-up and the trials of the code that a worker has loaded. It means nothing if the session fails.
  Round timeCalls(Session& session, TrialDriver& driver) const;

 private:
  /// A new worker that has done `opening`, which runs none but kiverify's code. Where the first of its kind
  /// fails, the sandbox may be why, and it is tried with less of one.
  Session launch(const Launch& launch, const std::function<void(Session&)>& opening);
  Session begin(const Program& program);
  static void pose(Session& session, const Program& program);

  Launcher& launcher_;
  SupervisorSettings settings_;
  std::set<Launch::Kind> startedKinds_;
  std::string isolationNote_;
  std::optional<Expected<Device>> device_;
  std::optional<Monitor> monitor_;
};

}  // namespace ki
