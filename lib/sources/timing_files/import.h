#pragma once

#include "sources/timing_files/benchmark.h"
#include "sources/timing_files/flags.h"

namespace ki {

/// Reads the benchmarks of a file from any bytes.
using BenchmarkReader = OrObstacle<BenchmarkFile> (*)(std::string_view text, const ImportRequest& request);

/// Checks an author's flags, and gives the files of manifests that they name.
std::vector<std::string> authorsManifestFiles(const ImportRequest& request);

/// Makes runs of a file's benchmarks. One Error names all that neither the file nor the flags state.
Import importTimingFile(BenchmarkReader read, const ImportRequest& request);

/// The source of `kiimport NAME FILE`, where the file may be standard input.
template <BenchmarkReader read>
constexpr Source timingFileSource(std::string_view name) {
  return {name, "FILE", kTimingFileFlags, authorsManifestFiles,
          [](const ImportRequest& request) { return importTimingFile(read, request); }};
}

}  // namespace ki
