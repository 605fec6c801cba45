#pragma once

#include <optional>
#include <string>
#include <unordered_set>
#include <vector>

#include "gate/file_sets.h"
#include "gate/settings.h"

namespace ki {

/// What the user asked for. An empty string is a flag that is not given.
struct WorkspaceRequest {
  std::vector<std::string> paths;
  std::vector<std::string> catalog;
  std::string stdinName;
  SettingsFlags settings;
  bool tracked = false;
  /// A revision whose merge base with HEAD is the base.
  std::string base;
  /// Asks for Workspace::neighbours.
  bool withNeighbours = false;
  size_t jobs = 1;
};

/// The same request under the change's own settings, as it will be once the change is merged.
struct Merged {
  Settings settings;
  Discovery files;
  std::vector<Input> signedFiles;
};

/// The same request at the merge base. Where there are several, it has the files of them all.
struct BaseFiles {
  /// The first commit's settings count.
  std::vector<CommitFiles> commits;
  /// The first commit's files have no bytes, since most are on the disk as they are.
  std::vector<Input> files;
  std::vector<Input> catalog;
  std::vector<Input> signedFiles;
  std::vector<GateChange> gateChanges;
  /// The baseline as the change leaves it.
  Baseline nextBaseline;
  /// Set if the change edits the settings that decide standings.
  std::optional<Merged> merged;
  /// Files that git does not track are no part of the change.
  bool isTrackedOnly = false;
  /// The files under `records` that the change adds, and `exclude` hides.
  std::vector<Path> hidden;
};

/// The files to check, and the settings to check them under.
struct Workspace {
  /// With a base, these are the base's.
  Settings settings;
  FileSet files;
  std::vector<Input> catalog;
  std::optional<BaseFiles> base;
  /// The configuration's records that the paths leave out.
  std::vector<Input> neighbours;
  /// The signed neighbours, which are listed even where the others were not asked for.
  std::vector<Input> signedFiles;
  SignatureFinder findSignatures = findOnDisk;
  WorkingDirectory here;
  /// The files to check that a `--catalog` names more closely than any path does.
  std::unordered_set<std::string> catalogued;
  /// References must resolve: these are a repository's records, and not files by themselves.
  bool whole = false;
  /// The paths leave out some of the configuration's directory.
  bool partial = false;
};

/// Finds the settings and the files. It runs git only for `tracked` and `base`, and writes nothing.
Workspace openWorkspace(const WorkspaceRequest& request, WorkingDirectory here);

}  // namespace ki
