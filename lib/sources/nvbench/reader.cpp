#include "sources/nvbench/reader.h"

#include <bit>
#include <cmath>
#include <cstring>

#include "base/file.h"
#include "base/number.h"
#include "base/paths.h"
#include "base/wording.h"
#include "document/limits.h"
#include "sources/nvbench/methods.h"
#include "sources/timing_files/import.h"

namespace ki::nvbench {
namespace {

constexpr double kSecond = 1e9;

/// An entry of the `data` of a state's summary.
Node datum(Node state, std::string_view tag, std::string_view name = "value") {
  for (const Node summary : state["summaries"].items()) {
    if (summary["tag"].text() != tag) continue;
    for (const Node entry : summary["data"].items()) {
      if (entry["name"].text() == name) return entry["value"];
    }
  }
  return {};
}

Figure figureOf(Node state, std::string_view tag) {
  const Node value = datum(state, tag);
  return value.figure().orElse(readNumber(value.text()));
}

/// The file that a state names, or else the one of that name in the usual folder. Neither may be outside the
/// folder of the results.
std::optional<Path> findSampleFile(const Path& results, const Path& named) {
  std::error_code error;
  const Path folder = canonical(("." / results).parent_path(), error);
  for (const Path& candidate : {folder / (results.filename() += "-bin") / named.filename(), folder / named}) {
    const Path file = canonical(candidate, error);
    if (!error && pathBelow(folder, file) && is_regular_file(file, error)) return file;
  }
  return {};
}

/// Reads the file of samples, which must agree with the figures that the results state.
OrObstacle<BenchmarkTimes> readSamples(const Path& results, std::string_view name, const Latencies& stated) {
  static_assert(std::endian::native == std::endian::little);
  const std::optional<Path> file = findSampleFile(results, name);
  if (!file) return obstacle("{} is not in the folder of the results", quote(name));
  const double expected = *stated.count * sizeof(float);
  if (const uint64_t size = file_size(*file); static_cast<double>(size) != expected || size > kMaxFileBytes)
    return obstacle("{} has {}, and its samples would take {}", quote(name), counted(size, "byte"),
                    grouped(expected));
  const std::string bytes = readFile(*file);
  std::vector<float> seconds(bytes.size() / sizeof(float));
  std::memcpy(seconds.data(), bytes.data(), seconds.size() * sizeof(float));
  std::vector<double> samples;
  for (const float sample : seconds) {
    if (!std::isfinite(sample) || sample <= 0)
      return obstacle("{} holds a value that is no time", quote(name));
    samples.push_back(sample * kSecond);
  }
  // A later run with --jsonbin may have overwritten it.
  if (!(std::abs(summarizeSamples(samples).mean / *stated.mean - 1) < 1e-4))
    return obstacle("{} does not give the stated mean, so it is of another run", quote(name));
  BenchmarkTimes times = timesOf(std::move(samples));
  // The file has each time to 24 bits, and the summaries have all digits of the two extremes.
  for (const auto extreme : {&Latencies::minimum, &Latencies::maximum}) {
    for (double& sample : times.samples) {
      if (std::abs(sample / *(stated.*extreme) - 1) < 0x1p-23) sample = *(stated.*extreme);
    }
  }
  return times.samples.empty() ? times : timesOf(std::move(times.samples));
}

OrObstacle<BenchmarkTimes> readTimes(Node state, const Path& results, Benchmark& benchmark) {
  if (state["is_skipped"].isTrue())
    return obstacle("nvbench skipped it: {}", quote(state["skip_reason"].text()));
  const auto time = [&](std::string_view statistic) {
    return Figure(*figureOf(state, fmt::format("nv/cold/time/gpu/{}", statistic)) * kSecond);
  };
  Latencies figures;
  figures.count = figureOf(state, "nv/cold/sample_size");
  if (!figures.count) return obstacle("it has no cold measurement");
  if (*figures.count < 1) return obstacle("it has no samples, as when every trial is throttled");
  figures.mean = time("mean");
  if (!figures.mean)
    return obstacle("its mean is {}, not a time", describe(datum(state, "nv/cold/time/gpu/mean")));
  figures.median = time("median");
  figures.minimum = time("min");
  figures.maximum = time("max");
  figures.deviation =
      time("stdev/absolute")
          .orElse(Figure(*figureOf(state, "nv/cold/time/gpu/stdev/relative") * *figures.mean));
  const std::string_view name = datum(state, "nv/json/bin:nv/cold/sample_times", "filename").text();
  if (name.empty()) return BenchmarkTimes{figures};
  OrObstacle<BenchmarkTimes> sampled = readSamples(results, name, figures);
  if (sampled) return sampled;
  benchmark.notes.push_back(fmt::format("{} has no raw samples: {}", benchmark.name, sampled.error()));
  return BenchmarkTimes{figures};
}

Benchmark readState(Node state, std::string_view function, Node devices, const Path& results) {
  Benchmark benchmark{.name = fmt::format("{} [{}]", function, state["name"].text()),
                      .function = std::string(function),
                      .timer = "cuda_events"};
  for (const Node axis : state["axis_values"].items())
    benchmark.parameters.push_back({std::string(axis["name"].text()), std::string(axis["value"].text())});
  benchmark.times = readTimes(state, results, benchmark);
  for (const Node device : devices.items()) {
    const double version = device["sm_version"].figure().orElse(0);
    if (*device["id"].figure() != *state["device"].figure() || version < 100 || version > 1e4) continue;
    benchmark.deviceName = device["name"].text();
    benchmark.architecture = fmt::format("sm_{}", static_cast<int>(version) / 10);
  }
  if (benchmark.times && benchmark.deviceName.empty())
    benchmark.times = obstacle("its device is not among the file's");
  return benchmark;
}

OrObstacle<> checkLayout(Node root) {
  if (!root["devices"].item(0)["sm_version"] || !root["benchmarks"].isArray())
    return obstacle("it is not what nvbench writes with --json: it has no devices and benchmarks");
  if (!root["meta"])
    return obstacle("it has nvbench's layout of 2021, which is not read; time it again with a newer nvbench");
  if (const Node major = root.at("/meta/version/json/major"); major.figure().orElse(0) != 1)
    return obstacle("the major version of its layout is {}, and only 1 is read", describe(major));
  if (root["benchmarks"].item(0) && !root["benchmarks"].item(0)["states"])
    return obstacle(
        "it only lists benchmarks, as nvbench's --jsonlist does; run them with --json or --jsonbin");
  return {};
}

}  // namespace

OrObstacle<BenchmarkFile> readResults(std::string_view text, const ImportRequest& request) {
  Tree tree;
  if (const auto known = parseOutputOf("nvbench", text, tree).and_then(checkLayout); !known)
    return tl::unexpected(known.error());
  const Node root = tree.root();
  const Methods methods(root.at("/meta/argv"));
  BenchmarkFile file{methods.of(0)};
  file.toolVersion = root.at("/meta/version/nvbench/git_sha").text();
  for (size_t index = 0; const Node benchmark : root["benchmarks"].items()) {
    const TimingMethod& method = methods.of(index++);
    for (const Node state : benchmark["states"].items()) {
      file.benchmarks.push_back(readState(state, benchmark["name"].text(), root["devices"], request.path));
      file.benchmarks.back().method = &method;
    }
  }
  return file;
}

}  // namespace ki::nvbench

namespace ki {
extern const Source kNvbench = timingFileSource<nvbench::readResults>("nvbench");
}  // namespace ki
