#pragma once

#include <memory>
#include <string>

#include "catalog/catalog.h"
#include "rules/context.h"

namespace ki {

/// The folders of `--source`. Each tells by its content which source it is.
struct SourceFolders {
  std::vector<std::string> paths;
  /// A folder of no known source is passed over, and is no Error.
  bool mayBeForeign = false;
};

/// Rebuilds the linted runs of those sources, loads the rebuilt manifests so that references resolve to them,
/// and returns what the source rules judge: null without such a folder. The catalog keeps its runs whole, and
/// is not yet linked. What `base` had among its checked files is not loaded: a repository keeps what it held.
std::shared_ptr<const SourceEvidence> rebuildRuns(const SourceFolders& folders, const GpuTable& gpus,
                                                  const Catalog* base, Catalog& catalog,
                                                  const LoadOptions& options);

}  // namespace ki
