#include "rules/statistics/interval.h"

namespace ki {
namespace {

void checkCiUnverifiable(Context& context, const Run& run) {
  if (!context.canCheck(run, run.timing && run.timing->low)) return;
  const IntervalClaim claim(run, context.evidence());
  const auto checkable = claim.checkable();
  if (checkable) return;
  context.report(
      run, kIntervalField, fmt::format("confidence95 cannot be checked: the run gives {}", checkable.error()),
      claim.ofMean ? "give timing.samples, and a measurement with metric latency, statistic std and unit "
                     "ns (a bench record has no measurements: convert it with kiimport bench-record)"
                   : "give the minimum and the maximum, or keep the raw samples beside the run");
}

}  // namespace

extern const Rule kCiUnverifiable = {
    "ci-unverifiable",
    Severity::warning,
    "A run has an interval, but nothing to check it with",
    R"(Then any interval passes. A mean needs a std, which is the measurement with metric latency and
statistic std, and a sample count. A median needs a bound on each side: the minimum and the maximum, or p05
and p95 from 30 samples on. Raw samples beside the run stand in for all of these.)",
    "A run gives mean and confidence95, and has no measurements.",
    forEachLinted<Run, checkCiUnverifiable>,
    {.needs = RuleTraits::Needs::artifacts}};

}  // namespace ki
