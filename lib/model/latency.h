#pragma once

#include <string>
#include <vector>

#include <cmath>
#include "model/kernel_records.h"

namespace ki {

/// One figure of a run's latency, wherever and however the run states it.
struct LatencyFigure {
  /// A pointer from the run's manifest.
  std::string field() const;

  /// As the vocabulary spells it.
  std::string_view statistic;
  double nanoseconds = 0;
  /// Its index among the measurements, or -1 for a field of `timing`.
  int measurement = -1;
};

/// The figures of `timing`, and then the latency measurements that are in a unit of time.
class Latency {
 public:
  Latency() = default;
  explicit Latency(const Run& run);

  const std::vector<LatencyFigure>& all() const { return figures_; }
  /// The first figure of a statistic, or null.
  const LatencyFigure* find(std::string_view statistic) const;
  Figure operator[](std::string_view statistic) const;
  /// The first figure of each percentile, from the minimum to the maximum.
  std::vector<std::pair<double, const LatencyFigure*>> percentiles() const;

 private:
  std::vector<LatencyFigure> figures_;
};

/// Whole nanoseconds, rounded half up, as the registry's importers give them.
inline double toNanoseconds(double milliseconds) {
  return std::round(milliseconds * 1e6);
}

}  // namespace ki
