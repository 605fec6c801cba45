#pragma once

#include "rerun/audit/outputs.h"

namespace ki {

/// What the reference made of the audit's draws, before the code has run.
struct Expectation {
  Yardstick yardstick;
  /// Without the draws on which the reference failed. One on which it left the finite numbers has no view.
  Script script;
  StepOutputs outputs;
  std::vector<std::string> changedInputs;
  /// Two draws under one seed were not the same.
  bool hasUnseededInputs = false;
  /// Between two of the reference's own calls.
  OutputErrors scatter;
  CallTrace trace;
  std::vector<std::string> notes;
};

/// Every fault of the reference is `reference-failed`.
Expected<Expectation> consultReference(const Job& job, Supervisor& supervisor, uint64_t seed);

}  // namespace ki
