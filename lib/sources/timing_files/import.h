#pragma once

#include <array>

#include "sources/source.h"
#include "sources/timing_files/benchmark.h"

namespace ki {

inline constexpr std::array<std::string_view, 15> kTimingFileFlags = {
    "--code", "--workload", "--operation", "--catalog",     "--only", "--axis", "--unit",       "--statistic",
    "--gpu",  "--timer",    "--protocol",  "--environment", "--name", "--host", "--observed-at"};

/// The bytes of the file to import, which may be standard input.
std::string readTimingText(const ImportRequest& request);

/// Makes runs of a file's benchmarks. What neither the file nor the request states is an Error that names it
/// all.
Import importBenchmarks(BenchmarkFile file, const ImportRequest& request);

}  // namespace ki
