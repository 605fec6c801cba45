#pragma once

#include "rerun/audit/script.h"
#include "rerun/job/job.h"

namespace ki {

/// A job's reference, in a workplace of its own.
Program referenceProgram(const Job& job);
/// Why the reference cannot be given its arguments, as `reference-failed`, if that is so.
std::optional<Outcome> referenceObstacle(const Job& job);
/// The failure of a reference's worker as `reference-failed`. Any other outcome stays.
Outcome asReferences(Outcome failure);

/// What the reference did in one call, in a process of its own.
struct ReferenceRun : Session::Loaded {
  WatchedCall call;
  bool onGpu = false;
};

/// Calls the reference once, to learn what it takes and gives.
Expected<ReferenceRun> tryReference(const Job& job, Supervisor& supervisor);

/// Why nothing can be compared with what the reference returned, if that is so.
std::optional<std::string> outputObstacle(const WatchedCall& call);

/// Gives the outputs that a kernel must be handed, and whose size no manifest states, the size of the
/// reference's.
void sizeOutputs(Job& job, Supervisor& supervisor);

}  // namespace ki
