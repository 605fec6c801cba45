#include "sources/timing_files/benchmark.h"

#include <cmath>

#include "document/tool_json.h"

namespace ki {

BenchmarkTimes timesOf(std::vector<double> nanoseconds) {
  if (nanoseconds.size() == 1) {
    BenchmarkTimes times;
    times.figures.count = 1;
    times.figures.mean = nanoseconds.front();
    return times;
  }
  // Digits below a picosecond are only those of the conversion.
  for (double& sample : nanoseconds) sample = std::round(sample * 1000) / 1000;
  const SampleSummary summary = summarizeSamples(nanoseconds);
  return {Latencies(summary, std::sqrt(summary.variance())), std::move(nanoseconds)};
}

OrObstacle<Node> parseOutputOf(std::string_view tool, std::string_view text, Tree& tree,
                               std::string_view mayRepeatBelow) {
  OrObstacle<Node> parsed = parseToolJson(text, tree, mayRepeatBelow);
  const Node file = parsed.value_or(Node());
  const auto advice = [&](std::string_view title, std::string_view name) {
    return name == tool ? parsed : obstacle("it is {}; import it with kiimport {}", title, name);
  };
  if (file["devices"].item(0)["sm_version"]) return advice("a file of nvbench", "nvbench");
  if (file["context"] && file["benchmarks"]) return advice("a file of Google Benchmark", "gbench");
  if (file.item(0).isNumber()) return advice("a list of samples", "samples");
  if (file["machine_info"] && file["benchmarks"]) return advice("a file of pytest-benchmark", "pytest");
  if (file["traceEvents"]) return obstacle("it is a profiler's trace, which kiimport does not read");
  if (file["level1"] || file["level2"] || file["level3"])
    return obstacle(
        "it holds timings by level; kiimport --help names the source that reads their whole checkout");
  return parsed;
}

}  // namespace ki
