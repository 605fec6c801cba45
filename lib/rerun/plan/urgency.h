#pragma once

#include <vector>

#include "rerun/plan/checked_records.h"
#include "rerun/plan/run_plan.h"

namespace ki {

/// Gives each run its `rank`, `triedAt` and `urgency`, by which `--due` chooses.
void noteUrgency(const CheckedRecords& records, std::vector<RunPlan>& plan);

}  // namespace ki
