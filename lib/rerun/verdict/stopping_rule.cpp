#include "rerun/verdict/stopping_rule.h"

#include <algorithm>
#include <array>
#include <vector>

namespace ki {
namespace {

constexpr std::array<size_t, 4> kLooks{3, 5, 8, 12};
constexpr double kRisk = 0.05;
constexpr size_t kLaunchBoundRounds = 8;
constexpr double kLaunchBoundShare = 0.8;

Look::Place placeOf(const TimingClaim& claim, double tolerance, Interval interval, bool didOneMatch) {
  const auto [low, high] = interval;
  const double least = claim.value - claim.slack;
  const double most = claim.value + claim.slack;
  if (claim.form == TimingClaim::Form::lead
          ? low > most
          : low >= most * (1 - tolerance) && high <= least * (1 + tolerance))
    return Look::Place::within;
  if (didOneMatch) return Look::Place::open;
  // The record's own sampling error excuses a miss, but a large std cannot excuse any miss.
  const double allowance = std::min(3 * claim.deviation / std::sqrt(claim.samples), tolerance * claim.value);
  if (low > most * (1 + tolerance) + allowance) return Look::Place::above;
  return high < least * (1 - tolerance) - allowance ? Look::Place::below : Look::Place::open;
}

}  // namespace

Observation Observation::of(const SampleSummary& round, bool isMedian, double hostNs, double fillNs) {
  // No event tells a time under a nanosecond, and a ratio needs one above 0.
  return {.value = std::max(1.0, isMedian ? round.median : round.mean),
          .variance = round.variance() / static_cast<double>(round.count),
          .isLaunchBound = hostNs - fillNs > kLaunchBoundShare * round.mean,
          .hiddenNs = fillNs};
}

Interval intervalOf(std::span<const Observation> observations, double risk) {
  std::vector<double> values;
  double within = 0;
  for (const Observation& one : observations) {
    values.push_back(one.value);
    within += one.variance;
  }
  const SampleSummary summary = summarizeSamples(values);
  const auto count = static_cast<double>(values.size());
  // To three decimals, as a printed table has it, so that a reader can check an interval.
  const double t = count > 1 ? std::round(studentT(count - 1, risk) * 1000) / 1000 : kZ95;
  // Three rounds can agree by luck, so their spread counts as at least what the samples imply.
  const double reach = t * std::sqrt(std::max(summary.variance(), within / count) / count);
  return {std::max(0.0, summary.mean - reach), summary.mean + reach};
}

std::optional<Look> lookAt(const TimingClaim& claim, double tolerance,
                           std::span<const Observation> observations) {
  if (std::ranges::count(kLooks, observations.size()) == 0) return {};
  Look look{.interval = intervalOf(observations, kRisk / kLooks.size()),
            .isLast = observations.size() == kLooks.back()};
  if (std::ranges::any_of(observations, &Observation::isLaunchBound) &&
      observations.size() < kLaunchBoundRounds)
    return look;
  const bool didOneMatch = std::ranges::any_of(observations, [&](const Observation& one) {
    return std::abs(one.value - claim.value) <= tolerance * claim.value;
  });
  look.place = placeOf(claim, tolerance, look.interval, didOneMatch);
  if (look.place == Look::Place::open && look.isLast) look.place = Look::Place::undecided;
  return look;
}

}  // namespace ki
