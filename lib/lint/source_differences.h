#pragma once

#include "rules/source/evidence.h"

namespace ki {

/// Fills in the differences of each run whose digest is not its rebuilt twin's. It reads each file that
/// holds such a run once more.
void findSourceDifferences(const Catalog& catalog, const LoadOptions& options, SourceEvidence& evidence);

}  // namespace ki
