#pragma once

#include "base/digest.h"
#include "rerun/measure/calibration.h"
#include "rerun/measure/job.h"
#include "rerun/verdict/stopping_rule.h"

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
  std::optional<Interval> intervalNs;
  /// Where --out put its files.
  std::string directory;

  bool isReady() const { return outcome.verdict == Verdict::ready; }
};

size_t countOf(const std::vector<Verification>& verifications, Verdict verdict);

/// 1 if any run is not reproduced, else 3 if any is inconclusive, else 4 if any is refused, else 0.
int exitCodeOf(const std::vector<Verification>& verifications);

}  // namespace ki
