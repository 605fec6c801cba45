#pragma once

#include "sources/timing_files/benchmark.h"

namespace ki::triton {

/// Reads the CSV of triton.testing.perf_report, from any bytes. Each figure of a provider is a benchmark.
OrObstacle<BenchmarkFile> readReport(std::string_view text, const ImportRequest& request);

}  // namespace ki::triton
