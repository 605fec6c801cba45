#pragma once

#include <string>
#include <vector>

#include <map>
#include "gate/workspace.h"

namespace ki {

/// Lists the files of one request, in the working tree and in a commit.
class Lister {
 public:
  /// `tree` is set if the request has `tracked` or `base`.
  Lister(const WorkspaceRequest& request, const WorkingDirectory& here, const Config& config,
         const WorkingTree* tree);

  FileSet workingFiles() const;
  /// With --tracked, a directory that git knows gives only what git knows. One that it does not, such as a
  /// download, is taken whole.
  std::vector<Input> workingCatalog() const { return listCatalogs(catalog_); }
  /// The index with --tracked, and else null.
  const std::vector<Path>* tracked() const { return request_.tracked ? &tracked_ : nullptr; }

  std::vector<Input> filesAt(const CommitFiles& commit) const;
  std::vector<Input> catalogAt(const CommitFiles& commit) const;
  /// The files of the configuration's catalogs that differ from a commit's.
  std::vector<GateChange> catalogChanges(const CommitFiles& commit) const;

  /// Lets a change move or drop a catalog that the base's configuration names.
  void dropMissingCatalogs(const Config& next);

 private:
  std::vector<Input> listCatalogs(const std::vector<std::string>& paths) const;
  /// Lists each path only once, since it may be a pipe.
  const std::vector<Input>& wholeCatalog(const std::string& path) const;
  /// Nothing for a catalog that git does not know, such as a download.
  std::optional<std::vector<Input>> committedCatalog(const std::string& path,
                                                     const CommitFiles& commit) const;
  void requireInRepository(const std::string& path, bool directory) const;

  const WorkspaceRequest& request_;
  const WorkingDirectory& here_;
  const Config& config_;
  const Config unconfigured_;
  std::vector<std::string> catalog_;
  /// The index, wherever there is a tree.
  std::vector<Path> tracked_;
  mutable std::map<std::string, std::vector<Input>> wholeCatalogs_;
};

}  // namespace ki
