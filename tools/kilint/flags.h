#pragma once

#include <string>
#include <vector>

#include "common/command_line.h"
#include "gate/workspace.h"

namespace ki {

struct Flags {
  WorkspaceRequest workspace;
  std::vector<std::string> select;
  std::vector<std::string> ignore;
  std::vector<std::string> sources;
  bool strict = false;

  bool statistics = false;
  bool showAll = false;
  std::string output;

  std::string writeBaseline;
  bool init = false;
  bool fix = false;
  bool diff = false;

  bool listRules = false;
  std::string explain;
  std::string printSchema;
};

void declareFlags(CommandLine& command, Flags& flags);

/// Fills in the defaults once the flags are parsed. Flags that cannot work together are an Error.
void settleFlags(const CommandLine& command, Flags& flags);

}  // namespace ki
