#pragma once

#include <optional>
#include <vector>
#include "rerun/verify/measured_run.h"

namespace ki {

/// Refuses a ready run unless this machine has its hardware, or --any-gpu lets another card do.
void checkHardware(Verification& verification, Workers& workers, const RerunSettings& settings);

/// The outcome of a measurement on a card that is not the record's.
Outcome onOtherHardware(const Verification& verification);

/// Whether an outcome says something of the times, and so needs a steady card.
bool restsOnTimes(const Outcome& outcome);

/// Rounds that give no verdict stop after this many, which is the first number that gives an interval.
constexpr size_t kUnjudgedRounds = 3;

/// Takes a ready run to its verdict. A Comparison can take rounds from it too, before that and after.
class Rerun {
 public:
  /// Audits the run.
  Rerun(Verification& verification, Workers& workers, Calibrator& calibrator, const RerunSettings& settings);

  const Verification& verification() const { return verification_; }
  /// Why it can give no round: its hardware, its audit, or a round that failed.
  const std::optional<Outcome>& obstacle() const { return obstacle_; }

  /// Adds a round to `rounds`, and to the run's own while it has no verdict. Says why the round is no measure
  /// of the record, if it is not.
  std::optional<Outcome> lendRound(std::vector<Round>& rounds);
  /// Measures until the run has its verdict.
  void finish();

 private:
  void takeOwnRound();
  std::optional<Outcome> findUnfit(const std::vector<Round>& rounds) const;
  void settle(const Outcome& outcome);

  Verification& verification_;
  Workers& workers_;
  Calibrator& calibrator_;
  const RerunSettings& settings_;
  StoppingRule rule_;
  std::optional<MeasuredRun> measurement_;
  std::optional<Outcome> obstacle_;
  /// Not set where there is no verdict to vouch for.
  std::optional<OrOutcome<CalibrationRecord>> calibration_;
};

/// What may explain a miss in these rounds of a run.
std::vector<Excuse> excusesOf(const Verification& verification, const std::vector<Round>& rounds);

/// The median time of the flush ahead of a round's calls, or 0.
double fillTimeOf(const Round& round);

/// Whether what became of a run is to be kept as a verification. With `isDue`, so is a failure of its code,
/// which would otherwise be first in line every night.
bool countsAsTry(const Verification& one, const Workers& workers, const RerunSettings& settings, bool isDue);

}  // namespace ki
