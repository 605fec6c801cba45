#pragma once

#include <optional>
#include <vector>

#include "base/figure.h"
#include "rerun/outcome.h"
#include "rerun/statistics.h"

namespace ki {

/// What a record says of its time, in nanoseconds.
struct TimingClaim {
  double value = 0;
  /// The value is the median, and not the mean.
  bool isMedian = false;
  /// How far rounding may have moved the value.
  double slack = 0;
  /// 0 where the record states none.
  double deviation = 0;
  double samples = 1;
  Figure maximum;
  /// It has `imprecise-mean`, so a faster rerun does not contradict it.
  bool isImprecise = false;
};

struct TimeInterval {
  double low = 0;
  double high = 0;
};

/// Decides, round by round, whether a claim holds. Samples within a process are correlated, so a round is
/// one observation. It looks only after 3, 5, 8 and 12 rounds, and those looks share a 5% risk.
class StoppingRule {
 public:
  /// `tolerance` is a fraction of the claimed value.
  StoppingRule(const TimingClaim& claim, double tolerance) : claim_(claim), tolerance_(tolerance) {}

  /// Takes a round and the mean time that its calls held the host. Gives an outcome once no further round
  /// is needed, at the latest for the twelfth.
  std::optional<Outcome> add(const SampleSummary& round, double hostNs);

  /// The mean of the rounds' primary statistics.
  Figure estimate() const;
  /// As of the last look.
  std::optional<TimeInterval> interval() const { return interval_; }
  bool isLaunchBound() const { return launchBound_; }

 private:
  double standardError() const;
  std::optional<Outcome> look(bool last) const;
  /// Whether the record could be an honest round of code whose processes come in two speeds.
  bool mayBeAnotherSpeed() const;
  double missFactor() const;
  Outcome miss(Reason direction) const;
  Outcome impreciseRecord() const;
  std::string distance() const;

  TimingClaim claim_;
  double tolerance_;
  std::vector<double> values_;
  /// The sum over rounds of the variance of each round's mean, were its samples independent.
  double withinVariance_ = 0;
  bool launchBound_ = false;
  std::optional<TimeInterval> interval_;
};

}  // namespace ki
