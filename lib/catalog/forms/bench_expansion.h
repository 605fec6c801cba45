#pragma once

#include <map>

#include "base/problem.h"
#include "document/node.h"
#include "schema/kind.h"

namespace ki {

struct BenchExpansion {
  /// With pointers into the flat record.
  Problems problems;
  /// The six manifests, valid and normalised. None if there are problems.
  std::map<Kind, Json> manifests;
};

/// Builds the manifests that a flat bench record stands for. They live as long as `record` and `memory`.
BenchExpansion expandBenchRecord(Node record, JsonMemory& memory);

}  // namespace ki
