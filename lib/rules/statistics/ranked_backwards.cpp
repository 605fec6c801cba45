#include "rules/context.h"

namespace ki {
namespace {

void checkRankedBackwards(Context& context, const Run& run) {
  if (!context.canCheck(run, run.passed()) || !run.measuresRate()) return;
  const Measurement& primary = run.measurements.front();
  context.report(
      run, "/spec/measurements/0/metric",
      fmt::format("the primary measurement, {} in {}, is a rate, and the registry ranks the lowest "
                  "value first",
                  primary.metric, primary.unit),
      "give the latency as timing, and keep the rate as a further measurement");
}

}  // namespace

extern const Rule kRankedBackwards = {
    "ranked-backwards",
    Severity::warning,
    "A passed run's primary measurement is a rate",
    R"(The registry would put the slowest run first. A rate is a measurement whose unit is no time, and whose
metric or unit holds flops, per_s, throughput, bandwidth or speedup, or whose unit is one such as gbps or
tokens_s. kicompare, Comparisons and the other rules rank a rate highest first.)",
    "A run has no timing, and its first measurement is 700 tflops.",
    forEachLinted<Run, checkRankedBackwards>};

}  // namespace ki
