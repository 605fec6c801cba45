#include "rerun/audit/distribution.h"

#include <array>
#include <bit>
#include <cmath>

namespace ki {
namespace {

constexpr size_t kAllCalls = 2 * DistributionTest::kCalls;
using DistanceTable = std::array<std::array<double, kAllCalls>, kAllCalls>;

/// The mean distances within the calls that `group` has no bit for, between the two, and within the group.
std::array<double, 3> meanDistances(const DistanceTable& table, unsigned group) {
  constexpr double kCalls = DistributionTest::kCalls;
  std::array<double, 3> sums{};
  for (size_t one = 0; one < kAllCalls; ++one) {
    for (size_t other = 0; other < one; ++other)
      sums.at(((group >> one) & 1U) + ((group >> other) & 1U)) += table[one][other];
  }
  constexpr double kPairs = kCalls * (kCalls - 1) / 2;
  return {sums[0] / kPairs, sums[1] / (kCalls * kCalls), sums[2] / kPairs};
}

double energyOf(const std::array<double, 3>& means) {
  return std::abs(2 * means[1] - means[0] - means[2]);
}

}  // namespace

DistributionTest::DistributionTest(const OutputSeries& found, const OutputSeries& expected) {
  OutputSeries all = found;
  all.insert(all.end(), expected.begin(), expected.end());
  DistanceTable table{};
  for (size_t one = 0; one < kAllCalls; ++one) {
    for (size_t other = 0; other < one; ++other) table[one][other] = Distance({all[one]}, {all[other]}).rms;
  }
  const std::array<double, 3> means = meanDistances(table, (1U << kCalls) - 1);
  std::tie(withinReference, between, withinCode) = std::tuple_cat(means);
  if (energyOf(means) <= withinReference / 20) return;
  // A reference with few random numbers scatters so much that honest code misses that limit. It is blamed
  // only if next to no other split of the calls in two halves sets them as far apart.
  int asFar = 0;
  for (unsigned group = 0; group < 1U << (kAllCalls - 1); ++group) {
    if (std::popcount(group) == kCalls && energyOf(meanDistances(table, group)) >= energyOf(means)) ++asFar;
  }
  result = asFar <= 2 ? Result::different : Result::undecided;
}

}  // namespace ki
