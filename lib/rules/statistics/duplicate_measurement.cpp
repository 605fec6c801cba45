#include <map>

#include "rules/context.h"

namespace ki {
namespace {

void checkDuplicateMeasurement(Context& context) {
  for (const AnyRun* run : context.linted<AnyRun>()) {
    context.checked();
    if (run->measurements.size() < 2) continue;
    std::map<std::pair<std::string_view, std::string_view>, size_t> firsts;
    for (size_t index = 0; index < run->measurements.size(); ++index) {
      const Measurement& measurement = run->measurements[index];
      const auto [first, isNew] = firsts.try_emplace({measurement.metric, measurement.statistic}, index);
      if (isNew) continue;
      context.report(*run, fmt::format("/spec/measurements/{}", index),
                     fmt::format("a second measurement has the metric {} and the statistic {}",
                                 measurement.metric, measurement.statistic),
                     "keep one, or give them different metrics");
      context.note(run->origin, fmt::format("/spec/measurements/{}", first->second), "the first is here");
    }
  }
}

}  // namespace

extern const Rule kDuplicateMeasurement = {
    "duplicate-measurement",
    Severity::error,
    "Two measurements have the same metric and statistic",
    "A reader cannot tell which one counts, and checks use only the first.",
    "A run has two latency std measurements, one in ns and one in ms.",
    checkDuplicateMeasurement};

}  // namespace ki
