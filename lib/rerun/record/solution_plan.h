#pragma once

#include "rerun/record/record_plan.h"

namespace ki {

/// The plan for --solution, with every manifest that the request does not name. It calls the reference once,
/// so that its faults show before the solution has run.
Expected<RecordPlan> planSolution(const RecordRequest& request, const PlanContext& context,
                                  Supervisor& supervisor);

}  // namespace ki
