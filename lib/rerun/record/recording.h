#pragma once

#include "rerun/record/record_plan.h"

namespace ki {

/// Audits the request's code, times it in turn with its reference if it has one, and writes the record in
/// `directory`. The first result is `recorded` if it did, and otherwise says why nothing was written.
Results makeRecord(const RecordRequest& request, const std::string& directory, const PlanContext& context,
                   Supervisor& supervisor, const Listener& listener = {});

/// Audits the request's solution, and neither times it nor writes anything.
Results checkSolution(const RecordRequest& request, const PlanContext& context, Supervisor& supervisor,
                      const Listener& listener = {});

/// 1 after a failed audit, whatever the verdict; 2 if the record could not be saved; else that of the
/// verdict.
int exitCodeOfRecording(const Results& recording);

}  // namespace ki
