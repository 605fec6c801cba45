#pragma once

#include <string>

#include "model/kernel_records.h"

namespace ki {

struct Disorder {
  /// A pointer from the manifest.
  std::string field;
  std::string message;
};

/// Each way in which a run's statistics are out of order.
std::vector<Disorder> findDisorder(const Run& run);

/// The pointer to the run's latency std, from its manifest.
std::string stdField(const Run& run);

}  // namespace ki
