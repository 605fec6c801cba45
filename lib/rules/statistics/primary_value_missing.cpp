#include "base/number.h"
#include "model/vocabulary.h"
#include "rules/context.h"

namespace ki {
namespace {

void checkPrimaryValue(Context& context, const Run& run) {
  context.checked(run);
  const auto primary = run.primary();
  if (!primary) {
    if (run.passed())
      context.report(run, "/spec/status", "the run passed, but has no primary measurement",
                     "add timing, or a measurement");
    return;
  }
  std::string field = "/spec/measurements/0/value";
  if (run.timing) {
    const Timing& timing = *run.timing;
    const std::string_view statistic = canonicalStatistic(timing.statistic);
    if ((statistic == "mean" && !timing.mean) || (statistic == "median" && !timing.median)) {
      context.report(run, "/spec/timing/primaryStatistic",
                     fmt::format("the primary statistic is {0}, but latencyNs has no {0}", statistic),
                     "add it: the registry would rank the other statistic under this name");
      return;
    }
    field = timing.statistic == "mean" || !timing.median ? "/spec/timing/latencyNs/mean"
                                                         : "/spec/timing/latencyNs/median";
  }
  if (primary->value < 0 || (primary->value == 0 && (primary->metric == "latency" || run.primaryNs()))) {
    context.report(
        run, field,
        fmt::format("the primary {} is {} {}", primary->metric, formatNumber(primary->value), primary->unit),
        "it would beat every real run: give the measured value, or leave it out of a run that failed");
  }
}

}  // namespace

extern const Rule kPrimaryValueMissing = {
    "primary-value-missing",
    Severity::error,
    "A run has no usable primary value",
    R"(A passed run needs a primary measurement, and timing must hold the mean or median that it names as
primary. The value must not be negative, nor 0 for a time: the lowest value wins.)",
    "primaryStatistic is median, and latencyNs has only a mean.",
    forEachLinted<Run, checkPrimaryValue>,
    {.spoilsRank = true}};

}  // namespace ki
