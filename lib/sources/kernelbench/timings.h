#pragma once

#include <string>
#include <string_view>
#include <vector>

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
};

struct TimingEntry {
  ProblemId problem;
  Timing timing;
  /// Why `timing` cannot be used, if it cannot.
  std::string fault;
};

struct TimingFile {
  /// In the file's order.
  std::vector<TimingEntry> entries;
  /// What is wrong with the file, or with a whole level of it.
  std::vector<std::string> faults;
};

/// Reads a timing file from any bytes. What it cannot use, it gives a reason for.
TimingFile readTimingFile(std::string_view text);

/// Whole nanoseconds, rounded half up.
double toNanoseconds(double milliseconds);

}  // namespace ki::kernelbench
