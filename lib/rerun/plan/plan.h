#pragma once

#include <string>
#include <vector>

#include "rerun/plan/checked_records.h"
#include "rerun/plan/source_files.h"
#include "rerun/plan/verification.h"

namespace ki {

struct PlanRequest {
  std::vector<std::string> paths;
  /// Run references. With none, the runs of `paths` are planned, in path order.
  std::vector<std::string> runs;
  /// Leaves out the runs that the merge base with this revision has.
  std::string base;
  /// A rehearsal, or a rerun with --any-gpu, may be of any hardware.
  bool anyHardware = false;
  size_t jobs = 1;
};

/// Makes every check that needs no device, and runs no code. Each run comes out `ready` or `refused`, and
/// a file that was asked about and cannot be read comes out `refused` too. So does each Comparison among
/// the paths that claims something; with `runs`, only one that names no other run.
Verifications planRuns(const CheckedRecords& records, const SourceFiles& sources, const PlanRequest& request);

}  // namespace ki
