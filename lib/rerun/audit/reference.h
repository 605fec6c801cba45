#pragma once

#include "rerun/audit/checks.h"
#include "rerun/job/job.h"

namespace ki {

/// What the reference did, in a process of its own.
struct ReferenceRun : Session::Loaded {
  /// One for each check.
  std::vector<WatchedCall> calls;
  bool onGpu = false;
};

/// Calls a job's reference twice on the inputs of each check, to see whether it agrees with itself. Every
/// fault of the reference is `reference-failed`.
Expected<ReferenceRun> runReference(const Job& job, Supervisor& supervisor, const std::vector<Check>& checks,
                                    bool withoutTf32 = false);
/// One call, to learn what the reference takes and gives.
Expected<ReferenceRun> tryReference(const Job& job, Supervisor& supervisor);

/// Why nothing can be compared with what the reference returned, if that is so.
std::optional<std::string> outputObstacle(const std::vector<WatchedCall>& calls);

/// Gives the outputs that a kernel must be handed, and whose size no manifest states, the size of the
/// reference's.
void sizeOutputs(Job& job, Supervisor& supervisor);

}  // namespace ki
