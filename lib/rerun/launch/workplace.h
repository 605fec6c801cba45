#pragma once

#include <vector>

#include "rerun/job/bundle.h"
#include "rerun/job/variables.h"
#include "rerun/launch/scratch.h"

namespace ki {

/// The folder of the processes that run one piece of code: private copies of its bundles, and a scratch
/// folder with its caches. None of it is in the user's own caches, so no lock or result passes to other code.
class Workplace {
 public:
  /// Lays the files in the folder `name`, unless they are there, and returns the path of the entry point.
  std::string lay(const std::string& name, const Bundle& bundle);
  const std::string& path() const { return folder_.path(); }
  std::string scratch() const { return path() + "/scratch"; }

  /// The variables that send a new process's PyTorch, Triton and CuPy to the scratch folder.
  Variables beginRound() const;
  /// Rounds share compiled code, and never a tuner's choice. A process that failed may have left a lock or
  /// half a file, so all of the scratch folder goes then.
  void endRound(bool hasFailed) const;

  /// The text with the author's paths in place of those of the copies.
  std::string inAuthorsPaths(std::string text) const;

 private:
  ScratchDirectory folder_;
  /// Paths of ours, and what the author calls them.
  std::vector<std::pair<std::string, std::string>> origins_;
};

}  // namespace ki
