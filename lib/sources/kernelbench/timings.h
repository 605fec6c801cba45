#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "document/obstacle.h"
#include "model/vocabulary.h"
#include "sources/kernelbench/layout.h"

namespace ki::kernelbench {

/// One problem's figures, in milliseconds.
struct Timing {
  double mean = 0;
  double deviation = 0;
  double minimum = 0;
  double maximum = 0;
  double trials = 0;
  std::string device;
  /// Empty unless the entry or its file states it.
  std::string_view precision;
};

struct TimingEntry {
  ProblemId problem;
  Timing timing;
  /// With an obstacle, `timing` has only the figures that were read before it.
  OrObstacle<> usable;
};

struct TimingFile {
  const TimingEntry* find(const ProblemId& problem) const;

  /// In the file's order.
  std::vector<TimingEntry> entries;
  /// Why the file, or a whole level of it, cannot be read.
  std::vector<std::string> obstacles;
  std::map<std::string, size_t> indexByModule;
};

/// Reads a timing file from any bytes.
TimingFile readTimingFile(std::string_view text);

}  // namespace ki::kernelbench
