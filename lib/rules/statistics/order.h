#pragma once

#include <string>

#include "model/latency.h"

namespace ki {

struct Disorder {
  /// A pointer from the manifest.
  std::string field;
  std::string message;
};

/// Each way in which a run's statistics are out of order.
std::vector<Disorder> findDisorder(const Run& run, const Latency& latency);

}  // namespace ki
