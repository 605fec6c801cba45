#include "sources/timing_files/benchmark.h"

#include <fmt/format.h>

#include <cmath>

namespace ki {

void Benchmark::takeSamples(std::vector<double> nanoseconds) {
  figures = Latencies();
  figures.count = 1;
  figures.mean = nanoseconds.front();
  if (nanoseconds.size() == 1) return;
  // Digits below a picosecond are only those of the conversion.
  for (double& sample : nanoseconds) sample = std::round(sample * 1000) / 1000;
  samples = std::move(nanoseconds);
  const SampleSummary summary = summarizeSamples(samples);
  figures = Latencies(summary, std::sqrt(summary.variance()));
}

std::string foreignTool(Node file, std::string_view tool) {
  const auto advice = [&](std::string_view title, std::string_view name) {
    return name == tool ? "" : fmt::format("it is {}; import it with kiimport {}", title, name);
  };
  if (file["devices"].item(0)["sm_version"]) return advice("a file of nvbench", "nvbench");
  if (file["context"] && file["benchmarks"]) return advice("a file of Google Benchmark", "gbench");
  if (file.item(0).isNumber()) return advice("a list of samples", "samples");
  if (file["machine_info"] && file["benchmarks"])
    return "it is a file of pytest-benchmark, which kiimport does not read";
  if (file["traceEvents"]) return "it is a profiler's trace, which kiimport does not read";
  if (file["level1"] || file["level2"] || file["level3"])
    return "it holds timings by level; kiimport --help names the source that reads their whole checkout";
  return "";
}

}  // namespace ki
