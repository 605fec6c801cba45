#pragma once

#include <string>
#include <vector>

#include "document/discover.h"
#include "gate/scope.h"
#include "git/checkout.h"

namespace ki {

struct FileSet {
  Discovery found;
  /// Entries that must be records, and are links that are not followed, pipes or devices.
  std::vector<std::string> unreadRecords;
  /// The configuration made records of some files that the user did not name.
  bool required = false;
};

/// Adds the files of a directory in the working tree. With `tracked`, only those are looked at.
void addWorkingFiles(const Scope& scope, const std::vector<Path>* tracked, FileSet& files);

/// The files of these scopes in a commit, in path order, with their contents.
std::vector<Input> committedFiles(const std::vector<Scope>& scopes, const Snapshot& commit);

}  // namespace ki
