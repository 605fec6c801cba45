#pragma once

#include <string>
#include <vector>
#include "rerun/audit/checks.h"
#include "rerun/measure/workers.h"

namespace ki {

/// What the reference did, in a process of its own.
struct ReferenceRun {
  /// One for each check.
  std::vector<WatchedCall> calls;
  /// What it was called with, under the names of its parameters. An argument is a scalar where it has a
  /// value.
  std::vector<std::pair<TensorSpec, Figure>> arguments;
  /// It is a module with `Model`, and not a function `run`.
  bool isModel = false;
  bool onGpu = false;
};

/// Runs a job's reference on the inputs of each check. With a folder, its outputs are kept there. Every fault
/// of the reference is `reference-failed`.
OrOutcome<ReferenceRun> runReference(const Job& job, Workers& workers, const std::vector<Check>& checks,
                                     const std::string& folder, bool withoutTf32 = false);

/// One call, to learn what the reference takes and gives.
OrOutcome<ReferenceRun> tryReference(const Job& job, Workers& workers);

/// Why nothing can be compared with what the reference returned, if that is so.
std::optional<std::string> findUnfitOutputs(const std::vector<WatchedCall>& calls);

/// Gives the outputs that a kernel must be handed, and whose size no manifest states, the size of the
/// reference's.
void sizeOutputs(Job& job, Workers& workers);

}  // namespace ki
