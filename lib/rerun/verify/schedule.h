#pragma once

#include <functional>
#include "rerun/verify/measured_run.h"

namespace ki {

/// Told of each run as soon as it has its outcome, in order, and then of each Comparison.
struct RerunListener {
  std::function<void(Verification&)> onRun;
  std::function<void(PairVerification&)> onPair;
};

/// Measures all that is ready. A run's rounds also serve the Comparisons that name it. A run that only a
/// Comparison names is audited and measured for it, and gets no verdict of its own.
void rerunAll(Verifications& all, Workers& workers, const RerunSettings& settings,
              const RerunListener& listener);

}  // namespace ki
