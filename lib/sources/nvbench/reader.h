#pragma once

#include "sources/timing_files/benchmark.h"

namespace ki::nvbench {

/// Reads the cold measurements of nvbench's JSON, from any bytes. Files of samples are looked for beside
/// `path`.
BenchmarkFile readResults(std::string_view text, const std::string& path);

}  // namespace ki::nvbench
