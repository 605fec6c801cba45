#pragma once

#include "base/digest.h"
#include "rerun/job/job.h"
#include "rerun/verdict/claim.h"

namespace ki {

/// What the user has asked of every run of a command.
struct Method {
  /// A fraction of the reported value.
  double tolerance = 0.05;
  /// Either of these makes a rehearsal: one round, which gives no verdict.
  std::optional<int> trials;
  bool onHost = false;
  /// Measures on a card that is not the record's, which gives no verdict either.
  bool anyGpu = false;
  /// That of every audit's draws. Without it, each audit has a new one.
  std::optional<uint64_t> seed;

  bool isRehearsal() const { return onHost || trials; }
};

/// The versions that a record states. What it does not state is empty.
struct RecordedSoftware {
  std::string driver;
  std::string cuda;
  std::string torch;
  std::string compiler;
};

/// How much a run needs a rerun, most first. A run needs one if it was never tried, or if its row of a board
/// was last tried under older software.
enum class Urgency : uint8_t { claimsFirstPlace, contributed, imported, settled };

/// All that is known of a run before its code has run.
struct RunPlan {
  /// Absent for a file that may hold runs but cannot be read, and for a run that is not yet recorded.
  std::optional<Digest> run;
  std::string name;
  Figure reportedNs;
  /// `ready`, or the refusal.
  Outcome outcome;
  std::vector<std::string> notes;
  /// Its rank, or 0, and when a rerun that counts was last tried, in milliseconds since 1970.
  size_t rank = 0;
  std::optional<int64_t> triedAt;
  Urgency urgency = Urgency::settled;

  /// The rest is known once the run has been `ready`.
  std::optional<Job> job;
  TimingClaim claim;
  RecordedHardware hardware;
  RecordedSoftware software;
  /// Those that can be told with no device.
  std::vector<Excuse> excuses;
  /// The operator's variables that can change a time, and that its workers do not get.
  std::vector<std::string> removedVariables;
  /// With --any-gpu: how this card is not the record's, if it is not.
  std::string otherHardware;
  /// A run for a new record claims nothing, and takes this many rounds. A rerun has 0.
  size_t roundsToRecord = 0;
  /// The reference of a new record is only timed.
  bool isAudited = true;

  bool isReady() const { return outcome.verdict == Verdict::ready; }
  /// Takes a job, and fits it to the method and to the variables of the record's `environment` and our own.
  void adopt(Job planned, Node environment, const SharedEnvironment& ours, const Method& method);
};

/// Runs that take their rounds in turn: those of a Comparison, or a new record's code and its reference.
struct PairPlan {
  std::optional<Digest> comparison;
  std::string name;
  std::vector<RunPlan> runs;
  /// What it claims: the second run's time over the first's, and the index of a run.
  Figure speedup;
  std::optional<size_t> fastest;
  Outcome outcome;
};

struct Plan {
  std::vector<RunPlan> runs;
  std::vector<PairPlan> pairs;
};

}  // namespace ki
