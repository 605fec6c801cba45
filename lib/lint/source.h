#pragma once

#include <memory>
#include <string>

#include "catalog/catalog.h"
#include "rules/context.h"

namespace ki {

/// For `--source`: rebuilds the catalog's KernelBench runs from a checkout, loads the rebuilt manifests so
/// that references resolve to them, and returns what the source rules judge. The catalog is not yet linked.
std::shared_ptr<const SourceEvidence> gatherSource(const std::string& checkout, Catalog& catalog,
                                                   const LoadOptions& options);

}  // namespace ki
