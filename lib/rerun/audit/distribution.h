#pragma once

#include "rerun/audit/accuracy.h"

namespace ki {

/// Holds the calls of random code to those of its reference, all on the same inputs and under other seeds.
struct DistributionTest {
  static constexpr size_t kCalls = 8;
  static constexpr uint64_t kLeastElements = 1024;

  /// `undecided` means that the two differ, but by no more than chance explains.
  enum class Result : uint8_t { alike, different, undecided };

  /// Each has kCalls calls.
  DistributionTest(const OutputSeries& found, const OutputSeries& expected);

  Result result = Result::alike;
  /// The mean rms distances: between the code and the reference, and within each.
  double between = 0;
  double withinReference = 0;
  double withinCode = 0;
};

}  // namespace ki
