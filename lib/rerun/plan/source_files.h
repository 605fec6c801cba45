#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "document/node.h"
#include "rerun/job/job.h"

namespace ki {

/// The files under --source. A record's text picks among them, and is never used as a path.
class SourceFiles {
 public:
  /// A folder that cannot be read is an Error.
  explicit SourceFiles(std::vector<std::string> directories);

  /// The job of these manifests, with the bytes that its implementation and its operation name.
  Expected<Job> loadJob(const JobManifests& manifests) const;

  /// The file with the digest of an operation's reference, whatever its name.
  ReferenceCode findReference(Node operation) const;

 private:
  void list(const std::string& directory);
  Expected<Bundle> load(Node source) const;

  std::vector<std::string> directories_;
  /// Paths in order, by file name.
  std::map<std::string, std::vector<std::string>> paths_;
  /// The Python files by digest, once a reference has not been found by its name.
  mutable std::optional<std::map<Digest, std::string>> modules_;
};

}  // namespace ki
