#pragma once

#include <string>

#include "rerun/plan/source_files.h"
#include "rerun/record/record_inputs.h"
#include "rerun/verify/rerun.h"

namespace ki {

/// An Error if `directory` holds a record already.
void requireNoRecordIn(const std::string& directory);

/// Measures one round, and writes its submission and raw samples in `directory`. The result is `recorded`
/// if it did, and otherwise says why nothing was written.
Verification recordRun(const RecordInputs& inputs, const SourceFiles& sources, Workers& workers,
                       const RerunSettings& settings, const std::string& directory);

}  // namespace ki
