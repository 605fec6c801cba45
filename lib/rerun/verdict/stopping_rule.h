#pragma once

#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "base/figure.h"
#include "model/statistics.h"
#include "rerun/verdict/outcome.h"

namespace ki {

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
  Figure maximum;
  /// It has `imprecise-mean`, so a faster rerun does not contradict it.
  bool isImprecise = false;
  Form form = Form::time;
};

/// A condition of the record that the rerun may not share, and that would explain a miss.
struct Excuse {
  /// `slower` or `faster`, or none for both.
  Reason direction = Reason::none;
  std::string why;
  /// The largest factor that it could make.
  double reach = std::numeric_limits<double>::infinity();
};

/// Whether a round's calls held the host for most of their time. The flush ahead of each hides as much of
/// that.
bool holdsTheHost(const SampleSummary& round, double hostNs, double fillNs);

/// Decides, round by round, whether a claim holds. Samples within a process are correlated, so a round is
/// one observation. It looks only after 3, 5, 8 and 12 rounds, and those looks share a 5% risk.
class StoppingRule {
 public:
  /// `tolerance` is a fraction of the claimed value.
  StoppingRule(const TimingClaim& claim, double tolerance) : claim_(claim), tolerance_(tolerance) {}

  /// Takes a round, the mean time that its calls held the host, and the time of the flush ahead of each,
  /// which hides as much of that. Gives an outcome once no further round is needed, at the latest for the
  /// twelfth.
  std::optional<Outcome> add(const SampleSummary& round, double hostNs, double fillNs = 0);

  /// The same for any value of a round, such as a ratio, with the variance that its samples imply.
  std::optional<Outcome> observe(double value, double variance, bool isLaunchBound);

  /// From now on, a miss that one of these explains is `conditions-differ`.
  void setExcuses(std::vector<Excuse> excuses) { excuses_ = std::move(excuses); }

  /// The mean of the rounds' primary statistics.
  Figure estimate() const;
  /// As of the last look.
  std::optional<Interval> interval() const { return interval_; }
  bool isLaunchBound() const { return launchBound_; }

 private:
  double standardError() const;
  std::optional<Outcome> look(bool last) const;
  bool didAnyRoundMatch() const;
  /// How many times the one is of the other, with `hiddenNs` added to both.
  double missFactor(double hiddenNs = 0) const;
  /// Nothing while more rounds could show that the code has two speeds.
  std::optional<Outcome> miss(Reason direction, bool last) const;
  Outcome impreciseRecord() const;
  std::string distance() const;

  TimingClaim claim_;
  double tolerance_;
  std::vector<double> values_;
  /// The sum over rounds of the variance of each round's mean, were its samples independent.
  double withinVariance_ = 0;
  bool launchBound_ = false;
  double fillNs_ = 0;
  std::vector<Excuse> excuses_;
  std::optional<Interval> interval_;
};

}  // namespace ki
