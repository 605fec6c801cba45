#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/command_line.h"
#include "gate/settings.h"
#include "rerun/launch/process_launcher.h"
#include "rerun/measure/supervisor.h"
#include "rerun/plan/plan.h"
#include "rerun/plan/selection.h"
#include "rerun/record/request.h"

namespace ki {

/// kiverify's flags, checked against their ranges and each other.
struct VerifyOptions {
  PlanRequest request;
  RecordRequest recording;
  std::vector<std::string> catalog;
  SettingsFlags settings;
  std::vector<std::string> sources;
  std::string out;
  std::string key;
  bool rerun = false;
  bool record = false;
  bool check = false;
  bool selftest = false;
  Selection selection;
  SupervisorSettings supervising;
  /// The names and patterns of --env and KIVERIFY_ENV.
  std::vector<std::string> variables;
  LaunchSettings launching;
  Method method;
};

/// Nothing where --help or --version was answered. Bad usage is an Error.
std::optional<VerifyOptions> parseVerifyOptions(CommandLine& command, int argc, const char* const* argv);

}  // namespace ki
