#pragma once

#include "catalog/catalog.h"

namespace ki {

/// Whether an artifact is a file of a bundle, which its manifest names only through the bundle's digest.
/// Its pointer is then to the field that holds that digest.
inline bool isBundled(const LocalArtifact& artifact) {
  return artifact.pointer.view().ends_with("/treeDigest") || artifact.pointer.view().ends_with("/uri");
}

/// Adds an artifact for each file that a bundle's checksums list, for the manifests from `firstFile` on. A
/// treeDigest may be of a tree that is kept elsewhere, so it is dropped unless its bundle's folder is there.
void addBundledFiles(std::span<const LoadedFile> files, size_t firstFile, SymbolPool& pool,
                     std::vector<LocalArtifact>& artifacts);

}  // namespace ki
