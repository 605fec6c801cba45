#pragma once

#include "base/paths.h"
#include "rerun/verify/pipeline.h"

namespace ki {

/// Takes the machine's name, the card's UUID and the paths above the repository out of a result. A message or
/// a log may hold any of them, since the code under test writes a part of it.
struct Privacy {
  RunResult of(RunResult result) const;
  PairResult of(PairResult result) const;
  std::string of(std::string text) const;

  PublicNames names;
  /// Folders whose paths may have a space, which would else be taken for the end of a path.
  std::vector<std::string> folders;
  std::string hostName;
  std::string uuid;
};

}  // namespace ki
