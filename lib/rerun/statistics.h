#pragma once

#include <span>

namespace ki {

/// Of a list of samples that is not empty. Nothing is ever trimmed.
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

}  // namespace ki
