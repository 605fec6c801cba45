#include "rerun/statistics.h"

#include <algorithm>
#include <numeric>
#include <vector>

namespace ki {

SampleSummary summarizeSamples(std::span<const double> samples) {
  std::vector<double> sorted(samples.begin(), samples.end());
  std::sort(sorted.begin(), sorted.end());
  const size_t count = sorted.size();
  SampleSummary summary{.count = count, .minimum = sorted.at(0), .maximum = sorted.back()};
  summary.mean = std::accumulate(sorted.begin(), sorted.end(), 0.0) / static_cast<double>(count);
  summary.median = (sorted[(count - 1) / 2] + sorted[count / 2]) / 2;
  for (const double sample : sorted) summary.squares += (sample - summary.mean) * (sample - summary.mean);
  return summary;
}

}  // namespace ki
