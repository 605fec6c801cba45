#include "rules/context.h"
#include "rules/statistics/interval.h"

namespace ki {
namespace {

void checkCiUnverifiable(Context& context) {
  for (const Run* run : context.linted<Run>()) {
    const Timing* timing = timingOfMean(*run);
    if (!context.canCheck(timing != nullptr && timing->low) || halfWidthOf(*run)) continue;
    const char* lacking = run->stdNs() ? "sample count" : timing->samples ? "std" : "std and no sample count";
    context.report(*run, kIntervalField,
                   fmt::format("confidence95 cannot be checked: the run gives no {}", lacking),
                   "give timing.samples, and a measurement with metric latency, statistic std and unit ns");
  }
}

}  // namespace

extern const Rule kCiUnverifiable = {"ci-unverifiable",
                                     Severity::warning,
                                     "A mean has an interval, but no std or sample count to check it with",
                                     "Without both, any interval passes. The std is the measurement with "
                                     "metric latency, statistic std and unit ns, us, ms or s; "
                                     "the count is timing.samples.",
                                     "A run gives mean and confidence95, and has no measurements.",
                                     checkCiUnverifiable};

}  // namespace ki
