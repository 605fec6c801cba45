#pragma once

#include <functional>
#include <optional>
#include <string>
#include "rerun/plan/verification.h"
#include "rerun/runners/job_rounds.h"

namespace ki {

struct RerunSettings {
  /// A fraction of the reported value.
  double tolerance = 0.05;
  /// Shortens each run to one round of this many trials, which gives no verdict.
  std::optional<int> trials;
  /// Measures on a card that is not the record's, which gives no verdict either.
  bool anyGpu = false;
  /// Told of each run as it starts, and the number of each round: 0 for the audit's, and then from 1.
  std::function<void()> onStart;
  std::function<void(size_t round)> onRound;
};

/// The outcome that a rehearsal or a shortened run gets in place of a verdict, if this is one.
std::optional<Outcome> rehearsalOutcome(const Workers& workers, const RerunSettings& settings);

/// The audit and the rounds of a run that has a job, whether it is rerun or recorded.
class MeasuredRun {
 public:
  /// Applies --trials, drops the L2 flush on the CPU, and notes the workers' variables.
  MeasuredRun(Verification& verification, Workers& workers, const RerunSettings& settings);

  /// Sets the run's audit, or says why the code could not be run.
  std::optional<Outcome> audit();
  /// As JobRounds::addRound().
  std::optional<Outcome> addRound(std::vector<Round>& rounds);
  /// After the last round: notes what the rounds showed of their conditions, and what they could not show.
  void noteConditions();

 private:
  Verification& verification_;
  Workers& workers_;
  const RerunSettings& settings_;
  JobRounds rounds_;
};

}  // namespace ki
