#include <map>

#include "base/wording.h"
#include "model/latency.h"
#include "model/precision.h"
#include "model/vocabulary.h"
#include "rules/context.h"

namespace ki {
namespace {

void checkAmongMeasurements(Context& context, const AnyRun& run) {
  std::map<std::pair<std::string_view, std::string_view>, size_t> firsts;
  for (size_t index = 0; index < run.measurements.size(); ++index) {
    const Measurement& measurement = run.measurements[index];
    const auto [entry, isNew] =
        firsts.try_emplace({measurement.metric, canonicalStatistic(measurement.statistic)}, index);
    if (isNew) continue;
    // The registry can keep two spellings side by side, so they are at fault only where they disagree.
    const Measurement& first = run.measurements[entry->second];
    const bool agree = (first.unit == measurement.unit && first.value == measurement.value) ||
                       Rounding().agree(*first.latencyNs(), *measurement.latencyNs());
    if (first.statistic != measurement.statistic && agree) continue;
    context.report(run, fmt::format("/spec/measurements/{}", index),
                   fmt::format("a second measurement has the metric {} and the statistic {}",
                               measurement.metric, measurement.statistic),
                   "keep one, or give them different metrics");
    context.note(run.origin, fmt::format("/spec/measurements/{}", entry->second), "the first is here");
  }
}

void checkAgainstTiming(Context& context, const Run& run) {
  const Latency latency(run);
  for (const LatencyFigure& figure : latency.all()) {
    const LatencyFigure& first = *latency.find(figure.statistic);
    if (figure.measurement < 0 || first.measurement >= 0 ||
        Rounding(run).agree(figure.nanoseconds, first.nanoseconds))
      continue;
    context.report(run, figure.field(),
                   fmt::format("a measurement gives the latency's {} as {} ns, and timing as {} ns",
                               figure.statistic, grouped(figure.nanoseconds), grouped(first.nanoseconds)),
                   "keep one, or give the measurement another metric");
    context.note(run.origin, first.field(), "the other is here");
  }
}

void checkDuplicateMeasurement(Context& context, const AnyRun& run) {
  context.checked(run);
  if (run.measurements.size() > 1) checkAmongMeasurements(context, run);
  const Run* timed = run.as<Run>();
  if (timed != nullptr && timed->timing && !run.measurements.empty()) checkAgainstTiming(context, *timed);
}

}  // namespace

extern const Rule kDuplicateMeasurement = {
    "duplicate-measurement",
    Severity::error,
    "A run states one figure twice",
    R"(A reader cannot tell which one counts, and checks use only the first. Two measurements have the same
metric and statistic; or a latency measurement repeats a figure of timing, or another spelling of a statistic,
with a value that rounding cannot explain.)",
    "A run has two latency std measurements, one in ns and one in ms.",
    forEachLinted<AnyRun, checkDuplicateMeasurement>};

}  // namespace ki
