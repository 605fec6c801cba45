#pragma once

#include <memory>
#include <string>
#include <vector>

#include "catalog/catalog.h"
#include "rules/identity/artifacts.h"

namespace ki {

/// Hashes the files that artifacts name by a relative path. `directories` are those that the user asked to
/// check: no file is opened outside the one that holds the manifest. For a manifest in none of them, the
/// bound is `workingDirectory`, or else the manifest's own.
std::shared_ptr<const ArtifactEvidence> gatherArtifacts(const Catalog& catalog,
                                                        const std::vector<std::string>& directories,
                                                        const Path& workingDirectory, size_t jobs);

}  // namespace ki
