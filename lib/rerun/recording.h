#pragma once

#include <string>

#include "rerun/record_inputs.h"
#include "rerun/source_folder.h"
#include "rerun/verification.h"

namespace ki {

/// An Error if `directory` holds a record already.
void requireNoRecordIn(const std::string& directory);

/// Measures one round, and writes its submission and raw samples in `directory`. The result is `recorded`
/// if it did, and otherwise says why nothing was written.
Verification recordRun(const RecordInputs& inputs, const SourceFolder& sources, Workers& workers,
                       const RerunSettings& settings, const std::string& directory);

}  // namespace ki
