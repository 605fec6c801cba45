#pragma once

#include <map>
#include <set>
#include <string>
#include <unordered_set>
#include <vector>

#include <functional>
#include <span>
#include "base/paths.h"
#include "document/input.h"
#include "git/git.h"

namespace ki {

/// The git working tree that holds a working directory. It is only read.
class WorkingTree {
 public:
  /// Being in none is an Error, which says that `flag` needs one.
  WorkingTree(const WorkingDirectory& here, std::string_view flag);

  /// Its top is the one that git reports.
  const WorkingDirectory& here() const { return here_; }
  const Path& top() const { return here_.top; }
  const Git& git() const { return git_; }

  /// The files and submodules in the index, each once.
  std::vector<Path> trackedFiles() const;
  /// The files that a sparse checkout leaves out of the working tree.
  std::set<Path> sparseFiles() const;
  /// Every merge base of a revision and the working tree, which descends from HEAD and from what is being
  /// merged into it. Where there is none, the Error gives the remedy.
  std::vector<std::string> mergeBases(const std::string& revision) const;

 private:
  void requireOneMeaning(const std::string& revision) const;

  WorkingDirectory here_;
  Git git_;
};

/// The files of one commit, by the absolute paths that they would have in the working tree.
class CommitFiles {
 public:
  CommitFiles(const WorkingTree& tree, std::string commit, size_t jobs = 1);

  const std::string& id() const { return commit_; }
  const WorkingDirectory& here() const { return tree_.here(); }
  /// Calls `visit` for each file, and each link that leads to one, with the id of its content.
  void forEachFile(
      const std::function<void(const Path&, std::shared_ptr<const std::string> blob)>& visit) const;
  /// Whether it has such a file, or a link that leads to one within the commit.
  bool has(const Path& file) const { return blobOf(file) != nullptr; }
  bool isLink(const Path& file) const { return links_.contains(file.native()); }
  /// Where a path leads in the end, through links to files and to directories.
  Path targetOf(Path file) const;
  /// The contents of files that it has, in order. A Git LFS pointer gives the content that it stands for.
  std::vector<std::string> read(const std::vector<Path>& files) const;
  /// Gives inputs the bytes of their blobs, in the same way.
  void fill(std::span<Input* const> inputs) const;
  /// The paths that are the same here and on the disk: plain files with one content, or absent in
  /// both.
  std::unordered_set<std::string> unchanged(const std::vector<Path>& files) const;

 private:
  const std::string* blobOf(const Path& file) const;
  std::vector<std::string> contentsOf(const std::vector<Path>& files,
                                      const std::vector<const std::string*>& blobs) const;
  std::vector<std::string> readBlobs(const std::vector<std::string>& ids) const;
  std::string largeFile(const Path& file, std::string_view pointer) const;

  WorkingTree tree_;
  std::string commit_;
  size_t jobs_;
  /// The plain files, sorted by their paths from the top.
  std::shared_ptr<const std::vector<TreeEntry>> entries_;
  std::map<std::string, Path> links_;
  /// Where Git LFS keeps its files, once that is known.
  mutable Path store_;
};

}  // namespace ki
