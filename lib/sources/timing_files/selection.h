#pragma once

#include "sources/timing_files/benchmark.h"

namespace ki {

/// The benchmarks whose names hold every text of `only`. To leave none is an Error, and with `justOne` so is
/// to leave several, unless a text is the whole name of one or none has times.
std::vector<const Benchmark*> selectBenchmarks(const BenchmarkFile& file,
                                               const std::vector<std::string>& only, bool justOne);

}  // namespace ki
