#pragma once

#include "base/digest.h"
#include "rerun/audit/result.h"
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
  /// Its rank, or 0, and when a rerun that counts was last tried, in milliseconds since 1970.
  size_t rank = 0;
  std::optional<int64_t> triedAt;

  /// These are known once the run has been `ready`.
  std::optional<Job> job;
  TimingClaim claim;
  RecordedHardware hardware;
  std::string recordedTorch;
  /// Those that can be told with no device.
  std::vector<Excuse> excuses;

  /// Our own variables that its workers did not get.
  std::vector<std::string> removedVariables;
  /// With --any-gpu: how this card is not the record's, if it is not.
  std::string otherHardware;
  std::optional<Audit> audit;
  std::optional<CalibrationRecord> calibration;
  std::vector<Round> rounds;
  Figure measuredNs;
  std::optional<Interval> intervalNs;
  /// Where --out put its files.
  std::string directory;

  bool isReady() const { return outcome.verdict == Verdict::ready; }
  /// The first round that ran, which may be the audit's. Null if there was none.
  const Round* firstRound() const;
};

/// One Comparison, from its plan to its verdict.
struct PairVerification {
  /// Absent for a recording that wrote none.
  std::optional<Digest> comparison;
  std::string name;
  /// Its runs as they were planned, in its order.
  std::vector<Verification> runs;
  /// What it claims: the second run's time over the first's, and the index of a run.
  Figure speedup;
  std::optional<size_t> fastest;
  Outcome outcome;
  std::vector<std::string> notes;

  /// For each turn, the time of each run.
  std::vector<std::vector<double>> timesNs;
  /// The speed-up; or for a claim of `fastest` alone, the nearest rival's time over that run's.
  Figure measured;
  std::optional<Interval> interval;
  std::optional<Device> device;
  std::string directory;
};

/// All that one command verifies or records.
struct Verifications {
  std::vector<Verification> runs;
  std::vector<PairVerification> pairs;
};

size_t countOf(const std::vector<Verification>& verifications, Verdict verdict);

/// 1 if any run or Comparison is not reproduced, else 3 if any is inconclusive, else 4 if any is refused,
/// else 0.
int exitCodeOf(const Verifications& all);

}  // namespace ki
