#include "authoring/run_fields.h"

#include <cmath>

#include "base/strings.h"
#include "model/vocabulary.h"

namespace ki {

Latencies::Latencies(const SampleSummary& summary, double spread)
    : count(static_cast<double>(summary.count)),
      mean(summary.mean),
      median(summary.median),
      minimum(summary.minimum),
      maximum(summary.maximum),
      deviation(spread) {}

draft::Timing timingOf(std::string_view statistic, const Latencies& figures,
                       std::optional<draft::Artifact> rawSamples) {
  draft::Timing timing{.statistic = statistic,
                       .samples = figures.count,
                       .rawSamples = std::move(rawSamples),
                       .mean = std::round(*figures.mean),
                       .median = std::round(*figures.median),
                       .minimum = std::round(*figures.minimum),
                       .maximum = std::round(*figures.maximum)};
  if (statistic == "mean" && *figures.count > 1 && figures.deviation) {
    const auto [low, high] =
        interval95(*timing.mean, std::round(*figures.deviation), *figures.count, figures.minimum.orElse(0));
    timing.confidence95 = Interval{std::round(low), std::round(high)};
  }
  return timing;
}

std::string samplesText(std::span<const double> nanoseconds) {
  JsonWriter json;
  json.beginArray();
  for (const double sample : nanoseconds) json.number(sample);
  return std::string(trim(json.finish()));
}

std::string_view comparatorOf(Node workload, Node protocol) {
  const std::string_view own = workload.at("/spec/correctness/comparator").text(kNoComparator);
  return own != kNoComparator ? own : protocol.at("/spec/correctness/comparator").text(kNoComparator);
}

}  // namespace ki
