#include "model/samples.h"

#include <algorithm>
#include <cmath>
#include <random>

namespace ki {
namespace {

/// The means of resamples, sorted.
std::vector<double> resampledMeans(const std::vector<double>& samples) {
  constexpr size_t kResamples = 2000;
  std::mt19937_64 random(samples.size());
  std::vector<double> means(kResamples);
  for (double& mean : means) {
    for (size_t draw = 0; draw < samples.size(); ++draw) mean += samples[random() % samples.size()];
    mean /= static_cast<double>(samples.size());
  }
  std::ranges::sort(means);
  return means;
}

}  // namespace

Samples::Samples(std::vector<double> values)
    : sorted_(std::move(values)), summary_(summarizeSamples(sorted_)) {
  std::ranges::sort(sorted_);
}

double Samples::atRank(double rank) const {
  return sorted_.empty()
             ? NAN
             : sorted_[static_cast<size_t>(std::clamp(rank, 0.0, static_cast<double>(sorted_.size() - 1)))];
}

Interval Samples::around(double percent) const {
  const double share = percent / 100;
  const auto count = static_cast<double>(sorted_.size());
  // The definitions put it at (n − 1)·p, at (n + 1)·p − 1, or at a rank between those.
  const double inner = (count - 1) * share;
  const double outer = (count + 1) * share - 1;
  return {atRank(std::floor(std::min(inner, outer))), atRank(std::ceil(std::max(inner, outer)))};
}

Interval Samples::medianDeviation() const {
  Interval range{HUGE_VAL, -HUGE_VAL};
  const Interval middle = around(50);
  for (const double centre : {middle.low, summary_.median, middle.high}) {
    std::vector<double> distances = sorted_;
    for (double& distance : distances) distance = std::abs(distance - centre);
    const Interval one = Samples(std::move(distances)).around(50);
    range = {std::min(range.low, one.low), std::max(range.high, one.high)};
  }
  return range;
}

const Samples::Bootstrap& Samples::bootstrap() const {
  std::call_once(resampled_, [this] {
    // With more samples than this, resampling is slow, and its means are as good as normal.
    constexpr size_t kMostResampled = 20000;
    const std::vector<double> means =
        sorted_.size() <= kMostResampled ? resampledMeans(sorted_) : std::vector<double>();
    const double error = std::sqrt(summary_.variance() / static_cast<double>(sorted_.size()));
    const auto quantile = [&](double share, double z) {
      return means.empty() ? summary_.mean + z * error
                           : means[static_cast<size_t>(share * static_cast<double>(means.size()))];
    };
    const double low = quantile(0.025, -kZ95);
    const double high = quantile(0.975, kZ95);
    const double room = (high - low) / 8;
    // One slow sample makes the means lumpy, so another seed's end may be a whole lump away.
    bootstrap_ = {
        {std::min(low - room, quantile(0.01, -2.326)), std::max(low + room, quantile(0.05, -1.645))},
        {std::min(high - room, quantile(0.95, 1.645)), std::max(high + room, quantile(0.99, 2.326))}};
  });
  return bootstrap_;
}

}  // namespace ki
