#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/command_line.h"
#include "gate/settings.h"
#include "rerun/plan/selection.h"
#include "rerun/record/request.h"
#include "rerun/verify/measured_run.h"

namespace ki {

/// kiverify's flags, checked against their ranges and each other.
struct VerifyOptions {
  std::vector<std::string> paths;
  std::vector<std::string> runs;
  RecordRequest recording;
  std::vector<std::string> catalog;
  SettingsFlags settings;
  std::vector<std::string> sources;
  std::string base;
  std::string out;
  bool rerun = false;
  bool record = false;
  bool selftest = false;
  std::optional<uint64_t> sample;
  std::optional<uint64_t> due;
  uint64_t seed = 0;
  Shard shard;
  WorkerSettings workers;
  RerunSettings measuring;
};

/// Nothing where --help or --version was answered. Bad usage is an Error.
std::optional<VerifyOptions> parseVerifyOptions(CommandLine& command, int argc, const char* const* argv);

}  // namespace ki
