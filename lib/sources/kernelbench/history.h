#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sources/kernelbench/repository.h"
#include "sources/kernelbench/timings.h"

namespace ki::kernelbench {

/// An entry of a timing file in one commit.
struct EntryAt {
  std::string commit;
  std::string path;
  ProblemId problem;
};

/// Tells when entries were timed, in a clone with its history. Git is started once for each commit that
/// changed a timing file, and not for each entry.
class TimingHistory {
 public:
  explicit TimingHistory(Repository& repository) : repository_(repository) {}

  /// The entry in the last commit that gave it its values, through moves and copies of it and of its file.
  EntryAt origin(EntryAt entry);

 private:
  const TimingFile& fileAt(const std::string& commit, const std::string& path);
  std::optional<EntryAt> carriedFrom(const std::string& parent, const EntryAt& entry);
  bool wasRetimed(const TimingFile& before, const TimingFile& after, const std::string& level);

  Repository& repository_;
  /// By their blobs.
  std::map<std::string, TimingFile> files_;
  std::map<std::pair<std::string, std::string>, std::vector<std::string>> lastChanges_;
  std::map<std::tuple<const TimingFile*, const TimingFile*, std::string>, bool> retimed_;
};

}  // namespace ki::kernelbench
