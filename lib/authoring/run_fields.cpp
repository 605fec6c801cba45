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

void writeDigests(JsonWriter& json, const RunManifests& parts) {
  json.key("implementationDigest").string(parts.implementation->digest.text());
  json.key("workloadDigest").string(parts.workload->digest.text());
  json.key("protocolDigest").string(parts.protocol->digest.text());
  json.key("environmentDigest").string(parts.environment->digest.text());
}

void writeLatencies(JsonWriter& json, std::string_view statistic, const Latencies& figures,
                    std::string_view samplesUri, const Digest& samplesDigest) {
  const auto whole = [](Figure figure) { return Figure(std::round(*figure)); };
  json.key("timing")
      .beginObject()
      .key("primaryStatistic")
      .string(statistic)
      .optional("samples", figures.count);
  if (!samplesUri.empty()) {
    json.key("rawSamples").beginObject().key("uri").string(samplesUri);
    json.key("digest").string(samplesDigest.text()).end();
  }
  json.key("latencyNs").beginObject().optional("mean", whole(figures.mean));
  json.optional("median", whole(figures.median)).optional("minimum", whole(figures.minimum));
  json.optional("maximum", whole(figures.maximum));
  if (statistic == "mean" && *figures.count > 1 && figures.deviation) {
    const auto [low, high] = interval95(*whole(figures.mean), *whole(figures.deviation), *figures.count,
                                        figures.minimum.orElse(0));
    json.key("confidence95").beginArray().number(whole(low)).number(whole(high)).end();
  }
  json.end().end();
}

void writeMeasurement(JsonWriter& json, std::string_view metric, std::string_view unit,
                      std::string_view statistic, double value) {
  json.beginObject().key("metric").string(metric).key("unit").string(unit);
  json.key("statistic").string(statistic).key("value").number(value).end();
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
