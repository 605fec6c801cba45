#pragma once

#include <string>
#include <vector>

#include "document/discover.h"
#include "gate/scope.h"
#include "git/working_tree.h"

namespace ki {

struct FileSet {
  Discovery found;
  /// Entries that must be records, and are links that are not followed, submodules, pipes or devices.
  std::vector<std::string> unreadRecords;
  /// The configuration made records of some files that the user did not name.
  bool required = false;
  /// The files under `records` that `exclude` hides. A walk finds them all only for a change.
  std::vector<Path> hidden;
  /// For each pattern of `records`, whether it covers a file. It is left empty if nobody asks.
  std::vector<bool> usedPatterns;
};

/// Adds the files of a directory in the working tree. With `tracked`, only those are looked at. For a
/// change, a walk does not enter a submodule under `records`, as the base has none of its files.
void addWorkingFiles(const Scope& scope, const std::vector<Path>* tracked, FileSet& files,
                     bool forChange = false);

/// The files that the configuration lists under `records`, whatever the paths.
std::vector<Input> configuredRecords(const Config& config, const WorkingDirectory& here,
                                     const std::vector<Path>* tracked);

/// The files of these scopes in a commit, in path order. They have their blobs, and no bytes yet.
std::vector<Input> committedFiles(const std::vector<Scope>& scopes, const CommitFiles& commit);

/// The same files of a commit, with their bytes.
std::vector<Input> withBytes(std::vector<Input> files, const CommitFiles& commit);

}  // namespace ki
