#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gate/baseline.h"
#include "gate/config.h"
#include "git/checkout.h"

namespace ki {

/// The flags that say where the settings are. An empty one is not given.
struct SettingsFlags {
  std::string config;
  std::string baseline;
  /// A baseline is about to be written, so the one that is in force need not exist or be read.
  bool withoutBaseline = false;
};

/// A settings file as it was found.
struct SettingsText {
  Path path;
  std::string text;
};

/// The configuration and the baseline of one version of a repository.
struct Settings {
  Config config;
  Baseline baseline;
  std::optional<SettingsText> configFile;
  std::optional<SettingsText> baselineFile;
};

/// Reads the settings from the working tree, or from `commit` if it is not null. The configuration is the
/// nearest one from the working directory up to `top`. What lies outside `top` always comes from the disk.
Settings loadSettings(const SettingsFlags& flags, const Path& top, const Snapshot* commit);

std::vector<GateChange> gateChanges(const Settings& base, const Settings& head);

}  // namespace ki
