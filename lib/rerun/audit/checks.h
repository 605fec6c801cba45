#pragma once

#include <string>
#include <vector>
#include "document/node.h"
#include "rerun/audit/blocks.h"

namespace ki {

/// A call that the audit watches.
struct Check {
  /// From 0, among the trials that are reported.
  int trial = 0;
  /// Of its input values. A control has 0, which stands for the values of the timed rounds.
  uint64_t seed = 0;
  /// Its inputs are in new buffers.
  bool moves = false;
  BlockView view;

  /// "new values in the same buffers".
  std::string describe() const;
};

struct CheckPlan {
  int trials = 0;
  /// In the order of their trials. The last is the round's last call, and is looked at whole.
  std::vector<Check> checks;
};

/// Draws at least `each` calls of each kind: new values or old, in the same buffers or in new ones. A round
/// that is too short for them is lengthened.
CheckPlan drawChecks(int trials, int each);

/// The `audit` of a worker's request. Only with a folder are the outputs kept.
std::string encodeChecks(const std::vector<Check>& checks, const std::string& folder);
std::vector<Check> decodeChecks(Node audit);

}  // namespace ki
