#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <map>
#include "sources/kernelbench/layout.h"

namespace ki::kernelbench {

/// What KernelBench can cast a module and its inputs to. The first is no cast.
inline constexpr std::array<std::string_view, 3> kPrecisions = {"fp32", "fp16", "bf16"};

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

/// One of kPrecisions, for any spelling of it. Otherwise it is empty.
std::string_view precisionNamed(std::string_view name);

}  // namespace ki::kernelbench
