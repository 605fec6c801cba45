#pragma once

#include <optional>
#include <string>

#include "model/kernel_records.h"

namespace ki {

struct Excess {
  /// A pointer from the run's manifest.
  std::string_view field;
  std::string message;
};

/// How a run's own figures prove that it missed its workload's tolerance, if they do.
std::optional<Excess> findExcess(const Run& run);

}  // namespace ki
