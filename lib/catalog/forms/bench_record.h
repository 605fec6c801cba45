#pragma once

#include "catalog/intake.h"

namespace ki {

/// Whether the document is a flat bench record: `run`, `workload` and `implementation`, with no envelopes.
bool isBenchRecord(Node root);

/// Reads the six manifests that a flat bench record stands for.
void readBenchRecord(Intake& intake);

/// Where a field of one of those manifests was written in the flat file. `origin` is the pointer that the
/// manifest was given to Intake::manifest with, and `field` a pointer from the manifest.
std::string benchRecordPointer(std::string_view origin, std::string_view field);

}  // namespace ki
