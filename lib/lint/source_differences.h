#pragma once

#include "rules/source/evidence.h"

namespace ki {

/// How a run, which the catalog keeps whole, differs from its rebuilt twin, if it has one.
std::vector<SourceDifference> differencesFromTwin(const Run& run, const RunManifests& twin,
                                                  const Catalog& catalog);

}  // namespace ki
