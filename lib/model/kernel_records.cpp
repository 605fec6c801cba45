#include "model/kernel_records.h"

#include "model/vocabulary.h"

namespace ki {

Figure Measurement::latencyNs() const {
  const auto scale = metric == "latency" ? nanosecondsPer(unit) : std::nullopt;
  return scale ? value * *scale : Figure();
}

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
    if (canonicalStatistic(measurement.statistic) == "std" && measurement.latencyNs())
      return measurement.latencyNs();
  }
  return {};
}

Figure Run::primaryNs() const {
  const auto main = primary();
  const auto scale = main ? nanosecondsPer(main->unit) : std::nullopt;
  return main && scale ? main->value * *scale : Figure();
}

Figure Run::sampleCount() const {
  return primary().value_or(Primary{}).samples.orElse(protocol() == nullptr ? Figure() : protocol()->samples);
}

bool Run::measuresRate() const {
  return !timing && !measurements.empty() && isRate(measurements[0].metric, measurements[0].unit);
}

}  // namespace ki
