#pragma once

#include <string>
#include <vector>
#include "rerun/measure/workload.h"

namespace ki {

/// An output, as a worker saw it once the call had returned and the device was idle.
struct SeenOutput {
  TensorSpec tensor;
  uint64_t bytes = 0;
  double checksum = 0;
  /// The name of its type, if it is no plain tensor. Nothing else is known of it then.
  std::string opaque;
  /// It had other bytes at a second look.
  bool late = false;
};

/// What a worker saw of a call that the audit chose. The bytes of the outputs are in the audit's folder.
struct WatchedCall {
  std::vector<SeenOutput> outputs;
  /// What a reference gave for the same inputs the second time, if that was anything else.
  std::optional<std::vector<SeenOutput>> again;
  std::vector<std::string> changedInputs;
  /// The tensor beside which a guard byte was overwritten, if any.
  std::string overrun;
  /// A checksum of the inputs, which only calls of the same worker can be compared by.
  std::string inputs;
};

std::vector<WatchedCall> readWatchedCalls(Node calls);

}  // namespace ki
