#pragma once

#include "sources/timing_files/benchmark.h"

namespace ki::samples {

/// Reads a JSON array, a number a line or a CSV, from any bytes. Each column is a benchmark.
OrObstacle<BenchmarkFile> readList(std::string_view text, const ImportRequest& request);

}  // namespace ki::samples
