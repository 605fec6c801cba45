#pragma once

#include <span>

namespace ki {

/// Nothing is ever trimmed. Of no samples, the figures are NaN.
struct SampleSummary {
  size_t count = 0;
  double mean = 0;
  double median = 0;
  double minimum = 0;
  double maximum = 0;
  /// The sum of squared distances from the mean.
  double squares = 0;

  /// With Bessel's correction, and 0 for a single sample.
  double variance() const { return count > 1 ? squares / static_cast<double>(count - 1) : 0; }
};

SampleSummary summarizeSamples(std::span<const double> samples);

constexpr double kZ95 = 1.96;

struct Interval {
  double low = 0;
  double high = 0;
};

/// 1.96·std/√n.
double halfWidth95(double deviation, double count);
/// The registry's interval: the mean ∓ that, and never under the least sample.
Interval interval95(double mean, double deviation, double count, double minimum);

/// The value that Student's t exceeds with this probability.
double studentT(double freedom, double probability);

}  // namespace ki
