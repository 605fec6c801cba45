#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "document/node.h"
#include "rerun/verdict/outcome.h"
#include "sources/source.h"

namespace ki {

constexpr int kMostTrials = 100000;

/// What one round does.
struct TimingPlan {
  int warmups = 3;
  double warmupNs = 0;
  /// Has PyTorch return its cached memory after the warm-up.
  bool emptyCache = false;
  int discarded = 0;
  int trials = 100;
  /// If set, a round ends early once it has a few trials and they have taken this long.
  Figure mostSeconds;
  uint64_t flushBytes = 0;
  /// The inputs get new values before each trial.
  bool newInputs = false;
  /// NVML is also read before the first trial, so that a short round can show a clock that moves.
  bool watchesClocks = false;
  /// The worker is asked at the end what the code has imported.
  bool listsImports = false;
  /// What the run's source adds to its protocol. Without a name, there is none.
  TimingProfile profile;
  /// What had to be assumed.
  std::vector<std::string> notes;

  /// "3 warm-ups, 100 trials, no L2 flush".
  std::string describe() const;
};

/// From the `spec` of a protocol, and that of its run where there is one. Refuses a protocol that times
/// something else than a warm call between CUDA events.
Expected<TimingPlan> planTiming(Node protocol, Node run, const TimingProfile& profile);

}  // namespace ki
