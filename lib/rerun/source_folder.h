#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "document/node.h"
#include "rerun/job.h"

namespace ki {

/// The files under --source. A record's text picks among them, and is never used as a path.
class SourceFolder {
 public:
  /// Empty for no folder. One that cannot be read is an Error.
  explicit SourceFolder(std::string directory);

  /// The job of these manifests, with the bytes that its implementation names.
  OrOutcome<Job> loadJob(const JobManifests& manifests) const;

 private:
  std::optional<Outcome> load(Node source, Job& job) const;

  std::string directory_;
  /// Paths in order, by file name.
  std::map<std::string, std::vector<std::string>> paths_;
};

}  // namespace ki
