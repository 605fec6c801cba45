#pragma once

#include <vector>
#include "rerun/verify/rerun.h"

namespace ki {

/// A round's mean or median, with the variance that its samples imply as a fraction of its square.
struct RoundTime {
  RoundTime(const Round& round, bool isMedian);

  double valueNs = 0;
  double relativeVariance = 0;
  bool isLaunchBound = false;
};

/// Gives a ready Comparison its outcome, from rounds of its runs in turn. `reruns` are in its order.
void rerunPair(PairVerification& pair, const std::vector<Rerun*>& reruns, Workers& workers,
               Calibrator& calibrator, const RerunSettings& settings);

}  // namespace ki
