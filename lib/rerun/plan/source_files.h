#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "catalog/catalog.h"
#include "document/node.h"
#include "rerun/job/job.h"

namespace ki {

/// The files under --source. A record's text picks among them, and is never used as a path.
class SourceFiles {
 public:
  /// A folder that cannot be read is an Error.
  explicit SourceFiles(std::vector<std::string> directories);

  const std::vector<std::string>& directories() const { return directories_; }

  // The list of a bundle's files may also lie beside the manifests, which `catalog` has.

  /// The job of these manifests, with the bytes that they name.
  Expected<Job> loadJob(const JobManifests& manifests, const Catalog& catalog) const;
  /// The code that an implementation names, under that name.
  Expected<Bundle> loadCode(Node implementation, const Catalog& catalog) const;
  /// The reference that the operation or the workload cites by its digest, whatever a single file's name.
  ReferenceCode findReference(Node operation, Node workload, const Catalog& catalog) const;

  /// A Python file with this digest, whatever its name.
  std::optional<Bundle> findModule(const Digest& digest) const;

 private:
  void list(const std::string& directory);
  const std::vector<std::string>& pathsNamed(const std::string& name) const;
  /// The refusal's message can follow "but".
  Expected<Bundle> findArtifact(Node artifact, std::string_view noun, const Catalog& catalog) const;
  Expected<Bundle> loadBundle(const std::string& entry, const Digest& content, const Digest& tree,
                              const Catalog& catalog) const;

  std::vector<std::string> directories_;
  /// Paths in order, by file name.
  std::map<std::string, std::vector<std::string>> paths_;
  /// The Python files by digest, once one has not been found by its name.
  mutable std::optional<std::map<Digest, std::string>> modules_;
  /// The lists of bundles by their digests, once one is needed.
  mutable std::map<Digest, std::string> checksums_;
};

}  // namespace ki
