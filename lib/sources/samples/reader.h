#pragma once

#include "sources/timing_files/benchmark.h"

namespace ki::samples {

/// Reads a JSON array, a number a line or a CSV, from any bytes. Each column is a benchmark. `unit` may be
/// empty.
BenchmarkFile readList(std::string_view text, std::string_view unit);

}  // namespace ki::samples
