#pragma once

#include "sources/timing_files/benchmark.h"

namespace ki::nvbench {

/// Reads the cold measurements of nvbench's JSON, from any bytes. Files of samples are looked for beside
/// the request's path.
OrObstacle<BenchmarkFile> readResults(std::string_view text, const ImportRequest& request);

}  // namespace ki::nvbench
