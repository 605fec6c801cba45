#pragma once

#include "rerun/record/record_plan.h"

namespace ki {

/// Audits the request's code on each workload, times it in turn with its reference if it has one, and writes
/// the record in `directory`. A workload's results are `recorded` if they are in it, and otherwise say why
/// not.
Results makeRecord(const RecordRequest& request, const std::string& directory, const PlanContext& context,
                   Supervisor& supervisor, const Listener& listener = {});

/// Audits the request's solution on each workload, and neither times it nor writes anything.
Results checkSolution(const RecordRequest& request, const PlanContext& context, Supervisor& supervisor,
                      const Listener& listener = {});

/// 2 if the record could not be saved; else 1 after a failed audit, whatever the verdict; else as for a
/// rerun.
int exitCodeOfRecording(const Results& recording);

}  // namespace ki
