#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "catalog/catalog.h"

namespace ki {

/// Resolves run references: a digest, a prefix of 8 or more hex digits, a name, an externalId or a registry
/// id.
class RunLookup {
 public:
  explicit RunLookup(const Catalog& catalog);

  /// Every run that the reference may mean, in digest order.
  std::vector<const AnyRun*> find(std::string_view reference) const;

  /// The one run that it means. None or several is an Error, which lists the candidates.
  const AnyRun& require(std::string_view reference) const;

  /// Why `matches` is not one run.
  std::string explain(std::string_view reference, const std::vector<const AnyRun*>& matches) const;

 private:
  std::vector<const AnyRun*> byDigest_;
  std::unordered_multimap<std::string_view, const AnyRun*> byName_;
};

/// Whether an argument that names a run is a file, and not a run reference.
bool isFileArgument(const std::string& argument);
/// The run that each argument means: the only one in a loaded file, or that of a reference.
std::vector<const AnyRun*> resolveRuns(const Catalog& catalog, const std::vector<std::string>& arguments,
                                       bool hasCatalog);

}  // namespace ki
