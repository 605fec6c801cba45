#pragma once

#include "rerun/measure/workers.h"
#include "rerun/record/record_plan.h"

namespace ki {

/// The plan for --solution, with every manifest that the request does not name. It calls the reference once,
/// so that its faults show before the solution has run.
OrOutcome<RecordPlan> planSolution(const RecordRequest& request, const SharedSettings& settings,
                                   const SourceFiles& sources, Workers& workers, size_t jobs);

}  // namespace ki
