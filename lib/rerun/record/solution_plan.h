#pragma once

#include <functional>

#include "rerun/record/record_plan.h"

namespace ki {

/// One workload of a command. It is planned when its turn comes, since that runs code and reads its tensors.
struct SweepStep {
  /// What to call its result if it cannot be planned.
  std::string name;
  std::function<Expected<RecordPlan>()> plan;
};

/// The plans for --solution, with every manifest that the request does not name: one for each workload of a
/// definition or case of a task, and else one. Each calls the reference once, so that its faults show before
/// the solution has run. The arguments must outlive the steps.
std::vector<SweepStep> planSolution(const RecordRequest& request, const PlanContext& context,
                                    Supervisor& supervisor);

}  // namespace ki
