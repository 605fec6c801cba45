#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "base/figure.h"
#include "model/statistics.h"

namespace ki {

/// Some code has fast and slow processes, above all a model that waits on the host. The speeds are taken to
/// be under this factor apart.
constexpr double kTwoSpeedFactor = 2.5;

/// What a record says of its time, in nanoseconds, or what a Comparison says of a ratio of times.
struct TimingClaim {
  /// A `lead` is a ratio that is claimed only to be above `value`.
  enum class Form : uint8_t { time, speedup, lead };

  double value = 0;
  /// The value is the median, and not the mean.
  bool isMedian = false;
  /// How far rounding may have moved the value.
  double slack = 0;
  /// 0 where the record states none.
  double deviation = 0;
  double samples = 1;
  Figure minimum;
  Figure maximum;
  /// The record has `imprecise-mean`, so a faster rerun does not contradict it.
  bool isImprecise = false;
  Form form = Form::time;
};

/// A round's time, or a turn's ratio. Samples within a process are correlated, so they count as one.
struct Observation {
  double value = 0;
  /// The variance of the value, were its samples independent.
  double variance = 0;
  bool isLaunchBound = false;
  /// How much of the host's time the flush ahead of each call hid.
  double hiddenNs = 0;

  /// From a round's samples, the mean time that its calls held the host, and the time of its flush.
  static Observation of(const SampleSummary& round, bool isMedian, double hostNs, double fillNs = 0);
};

/// The mean of the observations, with the reach of Student's t at this one-sided risk.
Interval intervalOf(std::span<const Observation> observations, double risk);

/// Where the observations so far put a claim.
struct Look {
  enum class Place : uint8_t { open, within, above, below, undecided };

  Place place = Place::open;
  Interval interval;
  /// No further round will be taken.
  bool isLast = false;
};

/// Nothing unless there are 3, 5, 8 or 12 observations. Those four looks share a 5% risk. `tolerance` is a
/// fraction of the claimed value.
std::optional<Look> lookAt(const TimingClaim& claim, double tolerance,
                           std::span<const Observation> observations);

}  // namespace ki
