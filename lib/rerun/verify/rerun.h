#pragma once

#include <functional>
#include <optional>
#include <string>

#include "rerun/plan/verification.h"

namespace ki {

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

}  // namespace ki
