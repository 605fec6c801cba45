
#include "base/number.h"
#include "base/wording.h"
#include "model/precision.h"
#include "rules/context.h"

namespace ki {
namespace {

struct Twin {
  std::string_view name;
  Figure nanoseconds;
};

Twin twinOf(std::string_view metric, const Run& run) {
  if (metric == "std_ms") return {"std", run.stdNs()};
  if (!run.timing) return {};
  if (metric == "mean_ms" || metric == "latency_ms" || metric == "mean_ns") return {"mean", run.timing->mean};
  if (metric == "min_ms" || metric == "best_ns") return {"minimum", run.timing->minimum};
  if (metric == "max_ms") return {"maximum", run.timing->maximum};
  return metric == "ms_50" ? Twin{"median", run.timing->median} : Twin{};
}

void checkNativeMetricMismatch(Context& context, const Run& run) {
  bool compared = false;
  for (const Run::NativeMetric& metric : run.nativeMetrics) {
    const Twin twin = twinOf(metric.name, run);
    if (!twin.nanoseconds) continue;
    compared = true;
    const double native = metric.value * (metric.name.view().ends_with("_ns") ? 1 : 1e6);
    if (Rounding().agree(native, *twin.nanoseconds)) continue;
    context.report(
        run, fmt::format("/spec/sourceNative/metrics/{}", metric.name),
        fmt::format("{} is {}, or {} ns, but the run's {} is {} ns", metric.name, formatNumber(metric.value),
                    grouped(native), twin.name, grouped(*twin.nanoseconds)),
        "one of the two was edited or converted wrongly: import the run from its source again");
  }
  context.canCheck(run, compared);
}

}  // namespace

extern const Rule kNativeMetricMismatch = {
    "native-metric-mismatch",
    Severity::error,
    "A figure as the source gave it differs from the run's own",
    R"(An imported run holds its figures twice, and one must be the other, rounded or cut: mean_ms, latency_ms
and mean_ns with the mean; min_ms and best_ns with the minimum; max_ms with the maximum; ms_50 with the
median; std_ms with the std.)",
    "mean is 9900000 ns, and sourceNative.metrics.mean_ms is 10.9.",
    forEachLinted<Run, checkNativeMetricMismatch>};

}  // namespace ki
