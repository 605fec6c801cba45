#pragma once

#include <string>
#include <vector>

#include "rerun/plan/checked_records.h"
#include "rerun/plan/run_plan.h"
#include "rerun/plan/source_files.h"

namespace ki {

/// What every plan is made from, besides its manifests.
struct PlanContext {
  const SharedSettings& settings;
  const SourceFiles& sources;
  const SharedEnvironment& environment;
  Method method;
  size_t jobs = 1;
};

struct PlanRequest {
  std::vector<std::string> paths;
  /// Run references. With none, the runs of `paths` are planned, in path order.
  std::vector<std::string> runs;
  /// Leaves out the runs that the merge base with this revision has.
  std::string base;
};

/// Makes every check that needs no device, and runs no code. Each run comes out `ready` or `refused`, and
/// a file that was asked about and cannot be read comes out `refused` too. So does each Comparison among
/// the paths that claims something; with `runs`, only one that names no other run.
Plan planRuns(const CheckedRecords& records, const PlanContext& context, const PlanRequest& request);

/// Refuses each ready run unless the card is its hardware, or --any-gpu lets another card do.
void fitToCard(Plan& plan, const Expected<Device>& card, const Method& method);

}  // namespace ki
