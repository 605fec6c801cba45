#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <map>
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
  /// Why `timing` cannot be used, if it cannot.
  std::string fault;
};

struct TimingFile {
  const TimingEntry* find(const ProblemId& problem) const;

  /// In the file's order.
  std::vector<TimingEntry> entries;
  /// What is wrong with the file, or with a whole level of it.
  std::vector<std::string> faults;
  std::map<std::string, size_t> indexByModule;
};

/// Reads a timing file from any bytes. What it cannot use, it gives a reason for.
TimingFile readTimingFile(std::string_view text);

}  // namespace ki::kernelbench
