#include "model/statistics.h"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <numeric>
#include <vector>

namespace ki {

SampleSummary summarizeSamples(std::span<const double> samples) {
  if (samples.empty()) return {0, NAN, NAN, NAN, NAN};
  std::vector<double> sorted(samples.begin(), samples.end());
  std::sort(sorted.begin(), sorted.end());
  const size_t count = sorted.size();
  SampleSummary summary{.count = count, .minimum = sorted.front(), .maximum = sorted.back()};
  summary.mean = static_cast<double>(std::accumulate(sorted.begin(), sorted.end(), 0.0L) / count);
  summary.median = (sorted[(count - 1) / 2] + sorted[count / 2]) / 2;
  for (const double sample : sorted) summary.squares += (sample - summary.mean) * (sample - summary.mean);
  return summary;
}

double halfWidth95(double deviation, double count) {
  return kZ95 * deviation / std::sqrt(count);
}

Interval interval95(double mean, double deviation, double count, double minimum) {
  const double half = halfWidth95(deviation, count);
  return {std::max(mean - half, minimum), mean + half};
}

double studentT(double freedom, double probability) {
  // Boost would work in long double, which differs between processors, and fails at start-up under Valgrind.
  using InDoubles = boost::math::policies::policy<boost::math::policies::promote_double<false>>;
  return quantile(complement(boost::math::students_t_distribution<double, InDoubles>(freedom), probability));
}

}  // namespace ki
