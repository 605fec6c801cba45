#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "gate/baseline.h"
#include "gate/config.h"
#include "git/working_tree.h"
#include "lint/lint.h"

namespace ki {

/// The flags that say where the settings are. An empty one is not given.
struct SettingsFlags {
  std::string config;
  std::string baseline;
  std::string gpus;
  /// The baseline is about to be written, or is of no use, so it need not exist or be read.
  bool withoutBaseline = false;
};

/// A settings file as it was found.
struct SettingsText {
  Path path;
  std::string text;
};

/// The configuration, the baseline, the GPUs and the signers of one version of a repository.
struct Settings {
  Config config;
  Baseline baseline;
  std::optional<SettingsText> configFile;
  std::optional<SettingsText> baselineFile;
  /// The configuration's table, and the flag's.
  std::array<std::optional<SettingsText>, 2> gpuFiles;
  std::shared_ptr<const GpuTable> gpus = GpuTable::builtIn();
  std::optional<SettingsText> signersFile;
  std::shared_ptr<const Signers> signers;
  /// What the user should be told on standard error.
  std::vector<std::string> notes;
};

/// Reads the settings from the working tree, or from `commit` if it is not null. The configuration is the
/// nearest one from the working directory up to the top. What lies outside always comes from the disk.
Settings loadSettings(const SettingsFlags& flags, const WorkingDirectory& here, const CommitFiles* commit);

/// What the tools other than kilint take from the configuration.
struct SharedSettings : Settings {
  /// A request that heeds them.
  LintRequest request(Discovery files) const;

  /// The user's own catalogs, and then those of the configuration.
  std::vector<std::string> catalog;
  std::vector<Input> signedFiles;
  WorkingDirectory here;
};

/// A configured catalog that is not there, such as a download, gets a note.
SharedSettings loadSharedSettings(SettingsFlags flags, std::vector<std::string> catalog,
                                  const WorkingDirectory& here);

std::vector<GateChange> gateChanges(const Settings& base, const Settings& head, const WorkingDirectory& here);

}  // namespace ki
