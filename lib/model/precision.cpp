#include "model/precision.h"

#include <cmath>

#include "base/number.h"

namespace ki {

double roundingSlack(double nanoseconds) {
  // A figure converted from milliseconds can miss a whole number by its last bit.
  const double whole = std::round(std::abs(nanoseconds));
  if (!isSafeInteger(whole) || std::abs(std::abs(nanoseconds) - whole) > whole * 1e-15) return 0.5;
  double unit = 1;
  for (auto digits = static_cast<int64_t>(whole); digits >= 1000 && digits % 10 == 0; digits /= 10)
    unit *= 10;
  return unit / 2;
}

const Timing* timingOfMean(const Run& run) {
  return run.timing && run.timing->statistic == "mean" && run.timing->mean ? &*run.timing : nullptr;
}

Figure halfWidthOf(const Run& run) {
  return run.timing ? halfWidth95(*run.stdNs(), *run.timing->samples) : Figure();
}

bool hasImpreciseMean(const Run& run) {
  const Timing* timing = timingOfMean(run);
  return timing != nullptr && *halfWidthOf(run) > 0.1 * *timing->mean;
}

}  // namespace ki
