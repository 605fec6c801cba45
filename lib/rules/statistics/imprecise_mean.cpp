#include "base/wording.h"
#include "model/precision.h"
#include "rules/context.h"

namespace ki {
namespace {

void checkImpreciseMean(Context& context, const Run& run) {
  const Timing* timing = timingOfMean(run);
  const Figure half = halfWidthOf(run);
  if (!context.canCheck(run, timing != nullptr && half) || !hasImpreciseMean(run)) return;
  context.report(run, "/spec/timing/latencyNs/mean",
                 fmt::format("the mean, {}, is known only to ±{} ({:.0f}%)", formatTime(*timing->mean),
                             formatTime(*half), 100 * *half / *timing->mean),
                 "one slow trial often causes this: warm up longer, take more samples, or measure again");
}

}  // namespace

extern const Rule kImpreciseMean = {
    "imprecise-mean",
    Severity::warning,
    "A mean's 95% interval is wider than ±10%",
    "Where the mean is the primary statistic and 1.96·std/√n is over a tenth of it, the rank says little.",
    "A mean of 1 ms from 100 samples, one of which took 60 ms.",
    forEachLinted<Run, checkImpreciseMean>};

}  // namespace ki
