#pragma once

#include <string>
#include <vector>

#include <map>
#include "gate/workspace.h"

namespace ki {

/// Lists the files of one request, in the working tree and in a commit.
class Lister {
 public:
  /// `checkout` is set if the request has `tracked` or `base`.
  Lister(const WorkspaceRequest& request, const Path& top, const Config& config, const Checkout* checkout);

  FileSet workingFiles() const;
  /// With --tracked, a directory that git knows gives only what git knows. One that it does not, such as a
  /// download, is taken whole.
  std::vector<Input> workingCatalog() const { return listCatalogs(catalog_); }
  /// The index with --tracked, and else null.
  const std::vector<Path>* tracked() const { return request_.tracked ? &tracked_ : nullptr; }

  std::vector<Input> filesAt(const Snapshot& commit) const;
  std::vector<Input> catalogAt(const Snapshot& commit) const;
  /// The files of the configuration's catalogs that differ from a commit's.
  std::vector<GateChange> catalogChanges(const Snapshot& commit) const;

  /// Lets a change move or drop a catalog that the base's configuration names.
  void dropMissingCatalogs(const Config& next);

 private:
  std::vector<Input> listCatalogs(const std::vector<std::string>& paths) const;
  /// Lists each path only once, since it may be a pipe.
  const std::vector<Input>& wholeCatalog(const std::string& path) const;
  /// Nothing for a catalog that git does not know, such as a download.
  std::optional<std::vector<Input>> committedCatalog(const std::string& path, const Snapshot& commit) const;
  void requireInRepository(const std::string& path, bool directory) const;

  const WorkspaceRequest& request_;
  const Path& top_;
  const Config& config_;
  const Config unconfigured_;
  std::vector<std::string> catalog_;
  /// The index, wherever there is a checkout.
  std::vector<Path> tracked_;
  mutable std::map<std::string, std::vector<Input>> wholeCatalogs_;
};

}  // namespace ki
