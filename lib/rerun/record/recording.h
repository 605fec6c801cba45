#pragma once

#include <string>

#include "rerun/record/record_plan.h"
#include "rerun/verify/measured_run.h"

namespace ki {

/// Audits the plan's code, times it in turn with its reference if it has one, and writes the record in
/// `directory`. The first result is `recorded` if it did, and otherwise says why nothing was written.
Verifications makeRecord(RecordPlan plan, Workers& workers, const RerunSettings& settings,
                         const std::string& directory);

/// 1 after a failed audit, whatever the verdict, and else that of the verdict.
int exitCodeOfRecording(const Verifications& recording);

}  // namespace ki
