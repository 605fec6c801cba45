#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>

#include "git/git.h"
#include "sources/kernelbench/layout.h"
#include "sources/source.h"

namespace ki::kernelbench {

struct RepositoryFile {
  OrObstacle<std::shared_ptr<const std::string>> content;
  bool committed = false;
};

/// Modules and timing files, by their path in the checkout. A record's text is only ever a key into this,
/// and never a path to open.
using RepositoryFiles = std::map<std::string, RepositoryFile>;

/// A clone of KernelBench, or a plain folder with its files. Each tree and blob is read from git once.
class Repository {
 public:
  /// Throws ForeignFolder if the directory is no KernelBench checkout.
  explicit Repository(std::string directory);

  const std::string& directory() const { return directory_; }
  /// Null for a plain folder.
  const Git* git() const { return git_ ? &*git_ : nullptr; }
  /// Empty for a plain folder.
  const std::string& head() const { return head_; }
  /// Whether it has the commits before HEAD: neither a plain folder nor a shallow clone.
  bool hasHistory() const { return hasHistory_; }

  /// The files of a commit that the checkout has, with the timing files that were never committed.
  RepositoryFiles filesAt(const std::string& commit);
  /// The files in the folder now.
  RepositoryFiles filesOnDisk() const;
  RepositoryFile readFromDisk(const std::string& path) const;

  /// The modules and timing files of a commit.
  const std::map<std::string, TreeEntry>& tree(const std::string& commit);
  const std::string& blob(const std::string& id);
  /// The id of a file's content in a commit. Empty where the commit has no such file.
  std::string blobAt(const std::string& commit, const std::string& path);

 private:
  std::vector<std::string> pathsOnDisk(std::string_view folder) const;

  std::string directory_;
  std::optional<Git> git_;
  std::string head_;
  bool hasHistory_ = false;
  std::map<std::string, std::map<std::string, TreeEntry>> trees_;
  std::map<std::string, std::shared_ptr<const std::string>> blobs_;
};

}  // namespace ki::kernelbench
