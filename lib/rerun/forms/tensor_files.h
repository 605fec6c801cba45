#pragma once

#include <vector>

#include "base/paths.h"
#include "document/obstacle.h"
#include "rerun/job/bundle.h"

namespace ki {

/// Finds the safetensors files that a workload names by their paths from the top of its dataset.
class TensorFiles {
 public:
  TensorFiles(const Path& workloads, const Path& definition, const std::vector<std::string>& folders);

  /// Reads a file into `files`, and gives its name there. No path or link may lead out of the dataset.
  OrObstacle<std::string> add(std::string_view path, Files& files) const;

 private:
  std::vector<Path> tops_;
  /// Where the file of workloads really is. In Hugging Face's cache, all of a dataset are links to one
  /// folder.
  Path store_;
};

}  // namespace ki
