#pragma once

#include <unordered_set>
#include <vector>

#include "catalog/catalog.h"

namespace ki {

/// Whether a record is among the checked files now, and was not in `base`.
bool isAddedTo(const Catalog& base, const Record& record);

/// The runs of `head` that are, in path order.
std::vector<const AnyRun*> runsAddedTo(const Catalog& base, const Catalog& head);

/// The digests that those runs name, directly or through other manifests. `head` is linked.
std::unordered_set<Digest> namedByAddedRuns(const Catalog& base, const Catalog& head);

}  // namespace ki
