#pragma once

#include "sources/timing_files/benchmark.h"

namespace ki::pytest {

/// Reads pytest-benchmark's JSON, from any bytes.
OrObstacle<BenchmarkFile> readResults(std::string_view text, const ImportRequest& request);

}  // namespace ki::pytest
