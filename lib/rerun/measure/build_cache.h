#pragma once

#include <map>
#include <optional>
#include <string>

#include "rerun/measure/round.h"
#include "rerun/measure/scratch.h"
#include "rerun/measure/variables.h"

namespace ki {

/// A .cu file that nvcc has built.
struct KernelBuild {
  ScratchDirectory folder;
  Toolchain toolchain;
  /// What its worker needs to find the toolkit's libraries.
  VariableChanges variables;

  std::string library() const { return folder.path() + "/kernel.so"; }
};

/// What one command's rounds may share, which is compiled code and never a tuner's choice. None of it is in
/// the user's own caches, so no lock or result passes from one command to another.
class BuildCache {
 public:
  /// The variables that send a new round's PyTorch, Triton and CuPy here.
  VariableChanges beginRound();
  /// A worker that did not finish may have left a lock or half a file, so its builds go too.
  void endRound(bool finished);

  /// By all that went into each.
  std::map<std::string, KernelBuild> kernels;

 private:
  std::optional<ScratchDirectory> builds_;
  std::optional<ScratchDirectory> tuning_;
};

}  // namespace ki
