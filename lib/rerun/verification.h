#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/digest.h"
#include "rerun/calibration.h"
#include "rerun/job.h"
#include "rerun/round.h"
#include "rerun/verdict.h"
#include "rerun/workers.h"

namespace ki {

/// One run, from its plan to its verdict.
struct Verification {
  /// Absent for a file that may hold runs but cannot be read, and for a recording that failed.
  std::optional<Digest> run;
  std::string name;
  Figure reportedNs;
  /// `ready` for as long as there is more to do.
  Outcome outcome;
  std::vector<std::string> notes;

  /// These are known once the run has been `ready`.
  std::optional<Job> job;
  TimingClaim claim;
  RecordedHardware hardware;
  std::string recordedTorch;
  /// Those that can be told with no device.
  std::vector<Excuse> excuses;

  /// Our own variables that its workers did not get.
  std::vector<std::string> removedVariables;
  std::optional<CalibrationRecord> calibration;
  std::vector<Round> rounds;
  Figure measuredNs;
  std::optional<TimeInterval> intervalNs;
  /// Where --out put its files.
  std::string directory;

  bool isReady() const { return outcome.verdict == Verdict::ready; }
};

struct RerunSettings {
  /// A fraction of the reported value.
  double tolerance = 0.05;
  /// Shortens each run to one round of this many trials, which gives no verdict.
  std::optional<int> trials;
  /// Told the number of each round, from 1, as it starts.
  std::function<void(size_t round)> onRound;
};

/// Refuses a ready run unless this machine has its hardware.
void checkHardware(Verification& verification, Workers& workers);

/// Measures a ready run until it has an outcome.
void rerun(Verification& verification, Workers& workers, Calibrator& calibrator,
           const RerunSettings& settings);

/// Before the first round: applies --trials, drops the L2 flush on the CPU, and notes the workers' variables.
void beginMeasuring(Verification& verification, const Workers& workers, const RerunSettings& settings);

/// After the last: notes what the rounds showed of their conditions, and what they could not show.
void noteConditions(Verification& verification);

/// The outcome that a rehearsal or a shortened run gets in place of a verdict, if this is one.
std::optional<Outcome> rehearsalOutcome(const Workers& workers, const RerunSettings& settings);

size_t countOf(const std::vector<Verification>& verifications, Verdict verdict);

/// 1 if any run is not reproduced, else 3 if any is inconclusive, else 4 if any is refused, else 0.
int exitCodeOf(const std::vector<Verification>& verifications);

}  // namespace ki
