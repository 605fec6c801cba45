#pragma once

#include <string>
#include <vector>
#include "rerun/audit/checks.h"
#include "rerun/audit/result.h"
#include "rerun/job/job.h"

namespace ki {

/// One check for each distinct seed, which is all that the reference needs to run.
std::vector<Check> distinctChecks(const std::vector<Check>& checks);

/// "the output y", or "output 2" where the operation does not name it.
std::string outputName(const Job& job, size_t index, size_t count);

/// The calls of the code, one for each check, and those of the reference, one for each distinct check.
struct WatchedCalls {
  const std::vector<Check>& checks;
  const std::vector<WatchedCall>& subject;
  const std::vector<WatchedCall>& reference;
};

/// Compares shapes, dtypes and values, in this process and a block at a time.
Audit compareOutputs(const Job& job, const WatchedCalls& calls);

}  // namespace ki
