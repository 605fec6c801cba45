#include "model/kernel_records.h"

#include "schema/duration.h"

namespace ki {

std::optional<Run::Primary> Run::primary() const {
  if (timing) {
    const Figure value = timing->statistic == "mean" ? timing->mean.orElse(timing->median)
                                                     : timing->median.orElse(timing->mean);
    return Primary{"latency", timing->statistic, "ns", *value, timing->samples};
  }
  if (measurements.empty()) return {};
  const Measurement& first = measurements.front();
  return Primary{first.metric, first.statistic, first.unit, first.value, first.samples};
}

std::string Run::metricKey() const {
  const auto main = primary();
  return main ? fmt::format("{}:{}:{}", main->metric, main->statistic, main->unit) : "none";
}

Figure Run::stdNs() const {
  for (const Measurement& measurement : measurements) {
    if (measurement.metric != "latency" || measurement.statistic != "std") continue;
    if (const auto scale = nanosecondsIn(measurement.unit)) return measurement.value * *scale;
  }
  return {};
}

}  // namespace ki
