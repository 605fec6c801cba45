#pragma once

#include <string>
#include <string_view>

#include "model/precision.h"
#include "model/samples.h"
#include "rules/context.h"

namespace ki {

constexpr std::string_view kIntervalField = "/spec/timing/latencyNs/confidence95";

constexpr std::string_view kNoInterval = "the run states none";

/// A run that states an interval, with all that is known to judge it by.
struct IntervalClaim {
  /// The run's timing has `confidence95`.
  IntervalClaim(const Run& claimant, const Evidence& evidence);

  /// Whether it can be judged. An obstacle is the end of "the run gives …".
  tl::expected<void, std::string_view> checkable() const;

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
/// The fault of an interval of a median that reaches too far.
tl::expected<void, std::string> checkMedian(const IntervalClaim& claim);

}  // namespace ki
