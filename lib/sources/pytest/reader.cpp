#include "sources/pytest/reader.h"

#include <algorithm>
#include <cmath>

#include "analysis/unstated_cache.h"
#include "base/number.h"
#include "base/strings.h"
#include "base/wording.h"
#include "schema/instant.h"
#include "sources/timing_files/import.h"
#include "sources/timing_files/words.h"

namespace ki::pytest {
namespace {

constexpr TimingMethod kMethod = {
    "pytest-benchmark", "https://github.com/ionelmc/pytest-benchmark", kPytestFamily,
    "Each sample is one round, which for a short call is the mean of several iterations."};

/// Python's text for an object, without the address that differs in each process.
std::string plainText(std::string_view text) {
  if (text.ends_with(']') && takePrefix(text, "UNSERIALIZABLE[")) text.remove_suffix(1);
  std::string plain;
  for (size_t at = text.find(" at 0x"); at != std::string_view::npos; at = text.find(" at 0x")) {
    plain += text.substr(0, at);
    text.remove_prefix(std::min(text.find_first_not_of("0123456789abcdefABCDEF", at + 6), text.size()));
  }
  return plain.append(text);
}

/// The items of a short list are shape0, shape1 and so on, and those of a dictionary have their keys' names.
void addParameters(const std::string& name, Node value, std::vector<BenchmarkParameter>& parameters) {
  constexpr size_t kMostParts = 16;
  const size_t parts = value.items().size() + value.fields().size();
  if (parts == 0 || parameters.size() + parts > kMostParts) {
    parameters.push_back(
        {name, plainText(value.isString() ? value.text() : trim(JsonWriter().value(value).finish()))});
    return;
  }
  for (size_t index = 0; const Node item : value.items())
    addParameters(fmt::format("{}{}", name, index++), item, parameters);
  for (const Field field : value.fields()) {
    const bool isTaken = std::ranges::count(parameters, field.key, &BenchmarkParameter::name) > 0;
    addParameters(isTaken ? fmt::format("{}.{}", name, field.key) : std::string(field.key), field.value,
                  parameters);
  }
}

void readParameters(Node entry, Benchmark& benchmark) {
  for (const Field field : entry["params"].fields())
    addParameters(std::string(field.key), field.value, benchmark.parameters);
  // Only the test's id tells two lambdas or plain objects apart, and the oldest files have nothing else.
  const bool isOpaque = std::ranges::any_of(benchmark.parameters, [](const BenchmarkParameter& parameter) {
    return contains(parameter.value, "<lambda>") || contains(parameter.value, " object>");
  });
  const std::string_view id = entry["param"].text();
  if (!id.empty() && (isOpaque || benchmark.parameters.empty()))
    benchmark.parameters.push_back({"id", std::string(id)});
  benchmark.label = fmt::format("{} {}", id, entry["group"].text());
  for (const Field field : entry["extra_info"].fields()) {
    const bool isOfType =
        field.value.isString() && (contains(field.key, "type") || contains(field.key, "precision"));
    if ((isOfType || field.value.isNumber()) && !entry["params"][field.key])
      benchmark.parameters.push_back(
          {std::string(field.key),
           isOfType ? plainText(field.value.text()) : formatNumber(*field.value.figure()), true});
  }
}

OrObstacle<double> nanosecondsOf(Node seconds, std::string_view what) {
  const double time = *seconds.figure() * 1e9;
  if (time > 0 && time <= kMaxSafeInteger) return time;
  return obstacle("its {} is {}, not a time", what, describe(seconds));
}

OrObstacle<BenchmarkTimes> readData(Node data, const Latencies& stated) {
  std::vector<double> samples;
  samples.reserve(data.items().size());
  for (const Node item : data.items()) {
    const OrObstacle<double> time = nanosecondsOf(item, fmt::format("data[{}]", samples.size()));
    if (!time) return tl::unexpected(time.error());
    samples.push_back(*time);
  }
  if (static_cast<double>(samples.size()) != *stated.count)
    return obstacle("its data has {}, and it states {} rounds", counted(samples.size(), "value"),
                    grouped(*stated.count));
  BenchmarkTimes times = timesOf(std::move(samples));
  if (std::abs(*times.figures.mean / *stated.mean - 1) > 1e-3)
    return obstacle("its data has the mean {}, and it states {}", formatTime(*times.figures.mean),
                    formatTime(*stated.mean));
  times.figures.median = times.figures.median.orElse(times.figures.mean);
  return times;
}

OrObstacle<BenchmarkTimes> readStats(Node stats) {
  if (!stats.isObject()) return obstacle("it has no stats");
  Latencies figures;
  for (const auto& [key, figure] : {std::pair{"mean", &figures.mean},
                                    {"median", &figures.median},
                                    {"min", &figures.minimum},
                                    {"max", &figures.maximum}}) {
    if (!stats[key] && figure != &figures.mean) continue;
    const OrObstacle<double> time = nanosecondsOf(stats[key], key);
    if (!time) return tl::unexpected(time.error());
    *figure = *time;
  }
  figures.count = stats["rounds"].figure();
  if (!(*figures.count >= 1) || !isSafeInteger(*figures.count))
    return obstacle("its rounds is {}, not a count", describe(stats["rounds"]));
  if (stats["data"].item(0)) return readData(stats["data"], figures);
  // The deviation of one round is written as 0.
  if (*figures.count > 1 && stats["stddev"]) {
    figures.deviation = *stats["stddev"].figure() * 1e9;
    if (!(*figures.deviation >= 0))
      return obstacle("its stddev is {}, not a time", describe(stats["stddev"]));
  }
  return BenchmarkTimes{figures};
}

Benchmark readEntry(Node entry) {
  Benchmark benchmark{.name = std::string(entry["fullname"].text(entry["name"].text()))};
  benchmark.function = benchmark.name.substr(
      0, benchmark.name.find('[', std::min(benchmark.name.find("::"), benchmark.name.rfind('['))));
  readParameters(entry, benchmark);
  benchmark.times = benchmark.name.empty() ? obstacle("it has no name") : readStats(entry["stats"]);
  const std::string_view stated = entry["options"]["timer"].text();
  const NameWord timer{std::string(stated.substr(stated.rfind('.') + 1))};
  if (timer.isAmong("process_time thread_time") || timer.text.ends_with("_ns"))
    benchmark.times = obstacle("its timer is {}, which does not give the seconds that passed", timer.text);
  if (timer.isAmong("perf_counter time monotonic default_timer")) {
    benchmark.timer = "host_clock";
    benchmark.notes.emplace_back(
        "the time is the host's, and covers only the launch unless the code waits for the GPU");
  }
  return benchmark;
}

}  // namespace

OrObstacle<BenchmarkFile> readResults(std::string_view text, const ImportRequest& /*request*/) {
  Tree tree;
  const OrObstacle<Node> parsed = parseOutputOf("pytest", text, tree);
  if (!parsed) return tl::unexpected(parsed.error());
  const Node root = *parsed;
  if (!root["benchmarks"].isArray())
    return obstacle("it has no benchmarks; pytest-benchmark writes its JSON with --benchmark-json=FILE");
  BenchmarkFile file{kMethod};
  // The releases that write no zone write UTC.
  if (const auto date = ToolTime::parse(root["datetime"].text())) file.observedAt = date->instant;
  file.toolVersion = root["version"].text();
  for (const Node entry : root["benchmarks"].items()) file.benchmarks.push_back(readEntry(entry));
  return file;
}

}  // namespace ki::pytest

namespace ki {
extern const Source kPytestBenchmark = timingFileSource<pytest::readResults>("pytest");
}  // namespace ki
