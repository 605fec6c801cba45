#pragma once

#include <string>
#include <vector>

#include "base/paths.h"

namespace ki {

/// What `kilint --init` did.
struct Setup {
  /// The baseline that is still to be written, if one is.
  std::string baseline;
  std::vector<std::string> written;
  /// A file that was there already, and the lines that it may still need.
  struct Kept {
    std::string path;
    std::string lacks;
  };
  std::vector<Kept> kept;
  /// What the user has still to do.
  std::vector<std::string> steps;
};

/// Writes the configuration, the hook's entry, the workflows and .gitattributes at the top of the repository,
/// for records in `directories`. It overwrites nothing.
Setup setUpRepository(const std::vector<std::string>& directories, const WorkingDirectory& here);

}  // namespace ki
