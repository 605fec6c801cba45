#pragma once

#include <string>
#include <vector>

#include "rerun/checked_records.h"
#include "rerun/source_folder.h"
#include "rerun/verification.h"

namespace ki {

/// The runs that these references mean, or with none, those of the files asked about, in path order.
std::vector<const AnyRun*> chooseRuns(const CheckedRecords& records,
                                      const std::vector<std::string>& references);

/// Makes every check that needs no device, and runs no code. Each run comes out `ready` or `refused`, and
/// a file that was asked about and cannot be read comes out `refused` too. A rehearsal may be of any
/// hardware.
std::vector<Verification> planRuns(const CheckedRecords& records, const std::vector<const AnyRun*>& runs,
                                   const SourceFolder& sources, bool rehearsal);

}  // namespace ki
