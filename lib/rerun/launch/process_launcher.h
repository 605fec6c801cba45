#pragma once

#include <limits>

#include "rerun/launch/child.h"
#include "rerun/launch/sandbox.h"

namespace ki {

struct LaunchSettings {
  std::string python;
  /// What every process gets of the operator's environment.
  Variables variables;
  /// For one round or one compilation, and for everything together.
  double timeLimitSeconds = 600;
  double budgetSeconds = std::numeric_limits<double>::infinity();
  /// Whether the user has asked to stop.
  std::function<bool()> isInterrupted;
  bool isSandboxed = true;
  ReadablePlaces::Settings reading;
};

/// Python workers are forked from one Python, which has imported torch and has touched neither CUDA nor a
/// record's code.
class ProcessLauncher : public Launcher {
 public:
  explicit ProcessLauncher(LaunchSettings settings);
  Expected<std::unique_ptr<Worker>> start(const Launch& launch) override;

 private:
  Child::Limits limitsOf(const Launch& launch) const;
  Expected<pid_t> execute(Subprocess process, const Variables& variables, const ChildPipes& pipes,
                          const std::optional<Sandbox>& sandbox) const;
  /// The answer of the Python that forks. Its failure is the machine's.
  Expected<std::string> askPython(const Launch& launch, std::string_view request,
                                  std::span<const int> descriptors);
  Expected<void> startPython(const Launch& launch);
  Expected<pid_t> forkPython(const Launch& launch, const Variables& places, const ChildPipes& pipes,
                             const std::optional<Sandbox>& sandbox);
  Expected<pid_t> spawn(const Launch& launch, const ChildPipes& pipes);

  LaunchSettings settings_;
  ReadablePlaces readable_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::unique_ptr<Child> python_;
  /// PyTorch reads some variables as it is imported, so a record that states others needs another Python.
  Variables pythonVariables_;
};

}  // namespace ki
