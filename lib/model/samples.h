#pragma once

#include <mutex>
#include <vector>

#include "model/statistics.h"

namespace ki {

/// The raw samples of a run, in nanoseconds.
class Samples {
 public:
  explicit Samples(std::vector<double> values);

  const SampleSummary& summary() const { return summary_; }
  /// The sample of a rank from 0, which is clamped to those that there are.
  double atRank(double rank) const;
  /// The two samples that every usual definition of a percentile lies between.
  Interval around(double percent) const;
  /// The median distance from the median.
  Interval medianDeviation() const;

  /// Where each end of a percentile bootstrap's 95% interval of the mean may lie.
  struct Bootstrap {
    Interval low;
    Interval high;
  };
  /// Seeded, and computed when it is first asked for.
  const Bootstrap& bootstrap() const;

 private:
  std::vector<double> sorted_;
  SampleSummary summary_;
  mutable std::once_flag resampled_;
  mutable Bootstrap bootstrap_;
};

}  // namespace ki
