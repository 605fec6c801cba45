#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/process.h"

namespace ki {

/// One call of git. Text from a user or a record goes in `revisions` or `paths`, where it cannot be an
/// option.
struct GitCall {
  /// The subcommand and its options.
  std::vector<std::string> command;
  std::vector<std::string> revisions;
  /// Taken literally: no globs and no pathspec magic.
  std::vector<std::string> paths;
  std::string input;
};

struct TreeEntry {
  /// From the directory that git runs in.
  std::string path;
  std::string blob;
  bool isLink = false;
};

struct DatedCommit {
  std::string id;
  /// When it was committed, as "2026-03-05T08:38:15.000Z".
  std::string instant;
};

/// Reads a repository through the git program. It never writes to it, and never fetches.
/// A failure of git is an Error that quotes its reason.
class Git {
 public:
  /// The repository that holds `directory`, as git finds it. GIT_DIR and GIT_INDEX_FILE count, as in a hook.
  explicit Git(std::string directory) : directory_(std::move(directory)) {}

  /// The repository whose top is `directory` itself, whatever our environment says, if there is one.
  static std::optional<Git> rootedAt(const std::string& directory);

  /// The standard output of a call that must succeed.
  std::string run(const GitCall& call) const;

  /// The full id of the commit that `revision` names, if it names one.
  std::optional<std::string> resolveCommit(std::string_view revision) const;
  bool isShallow() const;

  /// Every file of a commit, or those below `folders`. Submodules are left out.
  std::vector<TreeEntry> listTree(const std::string& commit, std::vector<std::string> folders = {}) const;
  /// The contents of blobs, in order, from one process.
  std::vector<std::string> readBlobs(const std::vector<std::string>& ids) const;

  /// A commit and its ancestors, at most `limit` of them unless that is negative.
  std::vector<DatedCommit> history(const std::string& commit, int limit = -1) const;
  /// The latest commit, from `commit` back, that changed a file, and then its parents. Empty if none did.
  std::vector<std::string> lastChange(const std::string& commit, const std::string& path) const;

 private:
  ProcessResult attempt(const GitCall& call) const;
  [[noreturn]] void fail(const GitCall& call, const ProcessResult& result) const;

  std::string directory_;
  /// Set where the repository is named outright, and not looked for.
  std::string gitDirectory_;
};

}  // namespace ki
