#pragma once

#include "rerun/job/bundle.h"
#include "rerun/verdict/outcome.h"

namespace ki {

/// A Solution of FlashInfer-Bench or SOL-ExecBench: a JSON file that holds its sources.
struct PackedSolution {
  /// The refusal names the file and the cause.
  static Expected<PackedSolution> read(const std::string& path);

  std::string name;
  Bundle code;
  std::string symbol;
  /// It is C++ or CUDA, and its bundle has a kBuildFile.
  bool isExtension = false;
  bool passesDestinations = true;
};

}  // namespace ki
