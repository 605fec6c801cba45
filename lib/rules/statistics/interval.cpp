#include "rules/statistics/interval.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/wording.h"
#include "model/latency.h"
#include "rules/identity/artifacts.h"

namespace ki {
namespace {

/// One account of how the figures were shortened, as the values that each may stand for.
struct IntervalReading {
  Interval mean;
  Interval low;
  Interval high;
  Interval deviation;
};

Interval widened(double value, double room) {
  return {value - room, value + room};
}

/// Each end may be off by twice the least slack of the three figures.
IntervalReading byLeastSlack(const IntervalClaim& claim) {
  const Timing& timing = claim.timing;
  double least = roundingSlack(*timing.mean);
  for (const double end : {*timing.low, *timing.high})
    least = end == 0 ? least : std::min(least, roundingSlack(end));
  return {widened(*timing.mean, 0), widened(*timing.low, 2 * least), widened(*timing.high, 2 * least),
          widened(*claim.deviation, std::max(2 * least, roundingSlack(*claim.deviation)))};
}

/// The unit of a figure's third digit, in whole nanoseconds.
double thirdDigitOf(double value) {
  double unit = 1;
  while (std::abs(value) >= 1000 * unit) unit *= 10;
  return unit;
}

/// All three figures were rounded, or all were cut: to `grid`, or to three digits where that is 0.
std::optional<IntervalReading> byScheme(const IntervalClaim& claim, double grid, bool cut) {
  const auto unitOf = [&](double value) { return grid > 0 ? grid : thirdDigitOf(value); };
  const auto fits = [&](double value) { return std::abs(std::remainder(value, unitOf(value))) < 1e-6; };
  const auto rangeOf = [&](double value) {
    return cut ? Interval{value, value + unitOf(value)} : widened(value, unitOf(value) / 2);
  };
  const Timing& timing = claim.timing;
  if (!fits(*timing.mean) || !fits(*timing.low) || !fits(*timing.high) || *timing.mean < 10 * grid) return {};
  return IntervalReading{rangeOf(*timing.mean), rangeOf(*timing.low), rangeOf(*timing.high),
                         fits(*claim.deviation) ? rangeOf(*claim.deviation) : Rounding().of(claim.deviation)};
}

/// Whether `test` holds of some reading.
template <typename Test>
bool anyReading(const IntervalClaim& claim, const Test& test) {
  if (test(byLeastSlack(claim))) return true;
  for (const double grid : {0.0, 1.0, 100.0, 1000.0}) {
    for (const bool cut : {false, true}) {
      if (const auto reading = byScheme(claim, grid, cut); reading && test(*reading)) return true;
    }
  }
  return false;
}

bool overlap(Interval first, Interval second) {
  return first.low <= second.high && second.low <= first.high;
}

/// The half-widths that put both ends where they are. The range is empty if its ends are crossed.
Interval halfWidthsOf(const IntervalClaim& claim, IntervalReading reading) {
  const auto clampedTo = [](Interval end, Figure bound) { return overlap(end, {*bound, *bound}); };
  const bool ownRange = claim.timing.minimum && claim.timing.maximum;
  const Latency latency = ownRange ? Latency() : Latency(claim.run);
  const SampleSummary raw = claim.samples != nullptr ? claim.samples->summary() : summarizeSamples({});
  if (clampedTo(reading.low, 0.0) ||
      clampedTo(reading.low, claim.timing.minimum.orElse(latency["minimum"]).orElse(raw.minimum)))
    reading.low.low = -HUGE_VAL;
  if (clampedTo(reading.high, claim.timing.maximum.orElse(latency["maximum"]).orElse(raw.maximum)))
    reading.high.high = HUGE_VAL;
  const auto& [mean, low, high, deviation] = reading;
  return {std::max({mean.low - low.high, high.low - mean.high, (high.low - low.high) / 2}),
          std::min({mean.high - low.low, high.high - mean.low, (high.high - low.low) / 2})};
}

/// Whether the half-width is f·k·std/√n for some f in `factor`.
bool hasFactor(const IntervalClaim& claim, Interval factor) {
  const double n = *claim.count;
  const double bessel = n > 1 ? std::sqrt(n / (n - 1)) : 1;
  return anyReading(claim, [&](const IntervalReading& reading) {
    const Interval possible = halfWidthsOf(claim, reading);
    return possible.low <= possible.high &&
           std::ranges::any_of(std::array{1.0, bessel, 1 / bessel}, [&](double k) {
             const double scale = k / std::sqrt(n);
             return overlap(possible, {factor.low * scale * std::max(reading.deviation.low, 0.0),
                                       factor.high * scale * reading.deviation.high});
           });
  });
}

/// The figures that the interval of a median must lie between. Either may be null.
std::pair<const LatencyFigure*, const LatencyFigure*> boundsOfMedian(const Latency& latency, Figure count) {
  const double tail = *count >= 30 ? 5 : 0;
  std::pair<const LatencyFigure*, const LatencyFigure*> bounds;
  for (const auto& [percent, figure] : latency.percentiles()) {
    if (percent <= tail) bounds.first = figure;
    if (percent >= 100 - tail && bounds.second == nullptr) bounds.second = figure;
  }
  return bounds;
}

}  // namespace

IntervalClaim::IntervalClaim(const Run& claimant, const Evidence& evidence)
    : run(claimant),
      timing(*run.timing),
      ofMean(timingOfMean(run) != nullptr),
      deviation(run.stdNs()),
      count(run.sampleCount()) {
  if (!evidence.artifacts) return;
  const auto found = evidence.artifacts->samplesOfRuns.find(run.digest);
  if (found == evidence.artifacts->samplesOfRuns.end()) return;
  samples = found->second;
  deviation = deviation.orElse(std::sqrt(samples->summary().variance()));
  count = count.orElse(static_cast<double>(samples->summary().count));
}

tl::expected<void, std::string_view> IntervalClaim::checkable() const {
  if (ofMean ? deviation && count : samples != nullptr) return {};
  if (ofMean)
    return tl::unexpected<std::string_view>(deviation ? "no sample count"
                                            : count   ? "no std"
                                                      : "no std and no sample count");
  const Latency latency(run);
  const auto [lower, upper] = boundsOfMedian(latency, count);
  if (lower != nullptr && upper != nullptr) return {};
  if (lower == nullptr && upper == nullptr)
    return tl::unexpected<std::string_view>("no bounds for its median, and no raw samples");
  return tl::unexpected<std::string_view>(lower == nullptr ? "no minimum" : "no maximum");
}

bool hasHalfWidth(const IntervalClaim& claim, Interval half) {
  const Interval possible = halfWidthsOf(claim, byLeastSlack(claim));
  return possible.low <= possible.high && overlap(possible, half);
}

bool isRightForMean(const IntervalClaim& claim) {
  if (hasFactor(claim, {1.959964, kZ95})) return true;
  if (*claim.count > 1 && hasFactor(claim, widened(studentT(*claim.count - 1, 0.025), 0.0005))) return true;
  return claim.samples != nullptr && anyReading(claim, [&](const IntervalReading& reading) {
           const Samples::Bootstrap& ends = claim.samples->bootstrap();
           return overlap(reading.low, ends.low) && overlap(reading.high, ends.high);
         });
}

tl::expected<void, std::string> checkMedian(const IntervalClaim& claim) {
  const Rounding rounding(claim.run);
  const Interval low = rounding.of(claim.timing.low);
  const Interval high = rounding.of(claim.timing.high);
  const auto fault = [&](bool below, std::string_view bound, double value) {
    return tl::unexpected(fmt::format("confidence95 of the median reaches {} to {} ns, {} {}, {} ns",
                                      below ? "down" : "up",
                                      grouped(below ? *claim.timing.low : *claim.timing.high),
                                      below ? "below" : "above", bound, grouped(value)));
  };
  const Latency latency(claim.run);
  const auto [lower, upper] = boundsOfMedian(latency, claim.count);
  if (lower != nullptr && low.high < rounding.of(*lower).low)
    return fault(true, fmt::format("the {}", lower->statistic), lower->nanoseconds);
  if (upper != nullptr && high.low > rounding.of(*upper).high)
    return fault(false, fmt::format("the {}", upper->statistic), upper->nanoseconds);
  if (claim.samples == nullptr) return {};
  const auto n = static_cast<double>(claim.samples->summary().count);
  const double least = claim.samples->atRank(std::floor((n - 1) / 2 - 2 * std::sqrt(n)));
  const double most = claim.samples->atRank(std::ceil((n - 1) / 2 + 2 * std::sqrt(n)));
  constexpr std::string_view kBound = "the sample that is 2√n ranks from the middle";
  if (low.high < least) return fault(true, kBound, least);
  if (high.low > most) return fault(false, kBound, most);
  return {};
}

}  // namespace ki
