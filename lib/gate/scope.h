#pragma once

#include <string>
#include <vector>

#include "gate/config.h"

namespace ki {

/// A path that the user gave, and the configuration that says which of its files count. The same choice is
/// made on the disk, in git's index and in a commit.
class Scope {
 public:
  enum class Role : uint8_t {
    leftOut,
    /// The file would have to be a record, if `exclude` did not hide it.
    hidden,
    /// The file is read, and skipped if it shows no sign of being a record.
    candidate,
    /// The file must be a record.
    record,
  };

  Scope(const std::string& typed, const WorkingDirectory& here, const Config& config);

  const WorkingDirectory& here() const { return *here_; }
  const Path& root() const { return root_; }
  Role roleOf(const Path& file) const;
  /// False where no file below a directory can count.
  bool enters(const Path& directory) const;
  /// Whether `exclude` hides a directory that `records` reaches into.
  bool hides(const Path& directory) const;
  /// Marks the patterns of `records` that cover a file.
  void markPatterns(const Path& file, std::vector<bool>& used) const;
  /// What findings call a file of this scope.
  std::string nameOf(const Path& file) const;

 private:
  /// Whether it is the baseline, the table of GPUs, the signers or in a catalog.
  bool isSetApart(const Path& path) const;
  /// The way to a path from the configuration, if one of the patterns covers it.
  std::optional<std::string> coveredBy(const PatternSet& patterns, const Path& path) const;

  Path typed_;
  Path root_;
  const WorkingDirectory* here_;
  const Config* config_;
};

}  // namespace ki
