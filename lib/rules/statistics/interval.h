#pragma once

#include <string>
#include <string_view>

#include "model/precision.h"
#include "model/samples.h"
#include "rules/context.h"

namespace ki {

constexpr std::string_view kIntervalField = "/spec/timing/latencyNs/confidence95";

/// A run that states an interval, with all that is known to judge it by.
struct IntervalClaim {
  /// The run's timing has `confidence95`.
  IntervalClaim(const Run& claimant, const Evidence& evidence);

  /// What is missing to judge it, as the end of "the run gives …". Empty if nothing is.
  std::string_view lack() const;

  const Run& run;
  const Timing& timing;
  /// The raw samples, or null. They stand in for a std or a count that the run leaves out.
  const Samples* samples = nullptr;
  bool ofMean = false;
  Figure deviation;
  Figure count;
};

/// Whether the ends are mean ∓ h, up to rounding and clamping, for some h in `half`.
bool hasHalfWidth(const IntervalClaim& claim, Interval half);
/// Whether the interval of a mean is a normal, a Student or a bootstrap one.
bool isRightForMean(const IntervalClaim& claim);
/// How the interval of a median reaches too far, or nothing.
std::string faultOfMedian(const IntervalClaim& claim);

}  // namespace ki
