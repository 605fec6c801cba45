/// Noise that is fitted to real GPU timings, for the simulation of the verdict's error rates.
///
/// Each real series was cut into stretches of 100 trials, which stand for rounds. A round's deviation is that
/// of its mean from the benchmark's mean over all n processes; the part that lies between processes is scaled
/// by sqrt(n / (n - 1)). A trial's deviation is from the mean of its round. All benchmarks of a set are
/// pooled.
#pragma once

#include <algorithm>
#include <array>

namespace ki {

/// A distribution of deviations in percent, as its quantiles at kShares.
struct Quantiles {
  static constexpr std::array kShares{0.0,  0.001, 0.01, 0.05, 0.1,   0.25, 0.5,
                                      0.75, 0.9,   0.95, 0.99, 0.999, 1.0};
  std::array<double, kShares.size()> percent;

  /// The factor on a time below which this share of the distribution lies.
  double factorAt(double share) const {
    const size_t high = std::upper_bound(kShares.begin(), kShares.end() - 1, share) - kShares.begin();
    const double part = (share - kShares[high - 1]) / (kShares[high] - kShares[high - 1]);
    return 1 + (percent[high - 1] + part * (percent[high] - percent[high - 1])) / 100;
  }
};

struct FittedNoise {
  Quantiles rounds;
  Quantiles trials;
  /// Of the deviations of one trial and the next.
  double correlation = 0;
};

/// 36 copies of 4 to 400 µs on an RTX A6000, in two processes each: 257 rounds. From
/// github.com/oleksandr-pavlyk/nvbench at a8ca6e96, python/scripts/copy1d_run*.json (Apache-2.0).
constexpr FittedNoise kRealCopies{
    .rounds = {{-4.22, -3.92, -2.89, -1.83, -0.81, -0.23, 0.01, 0.36, 0.85, 1.66, 2.68, 3.74, 4.09}},
    .trials = {{-37.5, -25.02, -12.16, -8.68, -5.74, -1.29, -0.15, 1.33, 5.36, 9.4, 16.12, 23.06, 147.31}},
    .correlation = 0.01};

/// Two LZ4 benchmarks of 6 and 50 ms on an RTX A6000, in three processes each: 101 rounds. From lz4_run*.json
/// in the same folder.
constexpr FittedNoise kRealLz4{
    .rounds = {{-3.67, -3.66, -3.61, -3.49, -3.29, -2.01, 0.32, 1.82, 2.97, 3.59, 6.28, 6.9, 6.97}},
    .trials = {{-10.89, -8.29, -5.69, -4.03, -3.37, -2.26, -0.49, 1.05, 4.33, 6.76, 11.13, 19.77, 28.03}},
    .correlation = 0.17};

/// 4,201 convolutions on an A100, each a series of 32 trials, of which the first three are left out as a
/// warm-up. None was timed twice, so the rounds are those of the copies. From
/// github.com/AutoTuningAssociation/benchmark_hub at 8eeb99e7, cachefiles/convolution_milo/A100.json.gz
/// (MIT).
constexpr FittedNoise kRealConvolutions{
    .rounds = kRealCopies.rounds,
    .trials = {{-44.59, -38.8, -15.79, -0.31, -0.18, -0.08, -0.01, 0.07, 0.29, 1.2, 10.78, 24.59, 37.67}},
    .correlation = 0.84};

}  // namespace ki
