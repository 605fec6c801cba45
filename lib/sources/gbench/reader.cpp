#include "sources/gbench/reader.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "analysis/unstated_cache.h"
#include "base/number.h"
#include "base/strings.h"
#include "base/wording.h"
#include "model/vocabulary.h"
#include "schema/instant.h"
#include "sources/timing_files/import.h"

namespace ki::gbench {
namespace {

constexpr TimingMethod kMethod = {"Google Benchmark", "https://github.com/google/benchmark",
                                  kGoogleBenchmarkFamily,
                                  "Each sample is one repetition, which is itself the mean of many "
                                  "iterations. The spread is that of those means, and "
                                  "not of single launches."};

/// The parts that say how a benchmark was run. They end its name, and are listed from the end.
constexpr std::array<std::string_view, 8> kSettings = {"threads",         "real_time", "manual_time",
                                                       "process_time",    "repeats",   "iterations",
                                                       "min_warmup_time", "min_time"};

/// The rows of one benchmark.
struct Rows {
  Node first() const { return repetitions.empty() ? aggregates.begin()->second : repetitions[0]; }

  std::string_view name;
  std::vector<Node> repetitions;
  std::map<std::string_view, Node> aggregates;
};

/// The benchmark that a row is of, and the name of the aggregate if it is one. Old files say so only by an
/// ending, which is an aggregate's only where a standard deviation goes with it.
std::pair<std::string_view, std::string_view> placeOf(Node row, const std::set<std::string_view>& names) {
  const std::string_view name = row["name"].text();
  if (row["run_name"])
    return {row["run_name"].text(),
            row["run_type"].text() == "aggregate" ? row["aggregate_name"].text("other") : ""};
  const size_t mark = std::min(name.rfind('_'), name.size());
  const std::string_view ending = name.substr(mark);
  const bool isAggregate = ending == "_BigO" || ending == "_RMS" ||
                           ((ending == "_mean" || ending == "_median" || ending == "_stddev") &&
                            names.contains(fmt::format("{}_stddev", name.substr(0, mark))));
  if (!isAggregate) return {name, ""};
  return {name.substr(0, mark), ending.substr(1)};
}

std::vector<Rows> groupRows(Node rows) {
  std::set<std::string_view> names;
  for (const Node row : rows.items()) names.insert(row["name"].text());
  std::vector<Rows> groups;
  // Two registrations may share a name.
  std::map<std::tuple<std::string_view, double, double>, size_t> indexes;
  for (const Node row : rows.items()) {
    const auto [name, aggregate] = placeOf(row, names);
    if (aggregate == "BigO" || aggregate == "RMS") continue;
    const auto [known, isNew] = indexes.try_emplace(
        {name, row["family_index"].figure().orElse(0), row["per_family_instance_index"].figure().orElse(0)},
        groups.size());
    if (isNew) groups.push_back({name});
    if (aggregate.empty()) {
      groups[known->second].repetitions.push_back(row);
    } else {
      groups[known->second].aggregates[aggregate] = row;
    }
  }
  return groups;
}

/// Whether the last part of a name is that setting, and not an argument of the same name. A row states its
/// true threads and iterations.
bool isSetting(std::string_view part, std::string_view setting, const Rows& rows) {
  if (!takePrefix(part, setting) || (!part.empty() && !takePrefix(part, ":"))) return false;
  const Node row = rows.first();
  const bool isStated = setting == "threads" ||
                        (setting == "iterations" && !rows.repetitions.empty() &&
                         row["threads"].figure().orElse(1) == 1 && row["iterations"].figure().orElse(0) > 0);
  return !isStated || !row[setting].isNumber() || *row[setting].figure() == *readNumber(part);
}

/// "f/threads:1" on one thread may be either. `threadTakers` are the functions that have an argument of that
/// name.
void readName(Benchmark& benchmark, const Rows& rows, const std::set<std::string_view>& threadTakers) {
  std::vector<std::string_view> parts = split(rows.name, '/');
  benchmark.function = parts[0];
  bool isManual = false;
  for (const std::string_view setting : kSettings) {
    const std::string_view part = parts.back();
    if (parts.size() == 1 || !isSetting(part, setting, rows)) continue;
    const bool isOnlyThreads = rows.name.find("/threads:") == rows.name.rfind("/threads:");
    if (part == "threads:1" && isOnlyThreads && threadTakers.contains(parts[0])) continue;
    isManual = isManual || setting == "manual_time";
    if (setting == "threads" && part != "threads:1")
      benchmark.times =
          obstacle("it ran on several threads, and versions differ in what its time then means");
    parts.pop_back();
  }
  for (const std::string_view part : std::span(parts).subspan(1)) {
    const size_t mark = part.rfind(':');
    const std::string_view key = part.substr(0, mark);
    const std::string value(part.substr(mark + 1));
    if (!readNumber(value)) {
      benchmark.function += fmt::format("/{}", part);
    } else {
      benchmark.parameters.push_back({mark == std::string_view::npos
                                          ? fmt::format("arg{}", benchmark.parameters.size())
                                          : std::string(key),
                                      value});
    }
  }
  if (isManual) return;
  benchmark.timer = "host_clock";
  benchmark.notes.emplace_back(
      "without UseManualTime() the time is the host's, and covers only the launch unless the code waits for "
      "the GPU");
}

Figure nanosecondsOf(Node row) {
  return *row["real_time"].figure() * nanosecondsPer(row["time_unit"].text()).value_or(*Figure());
}

OrObstacle<double> timeOf(Node row) {
  // Counters follow the row's own keys, and may have the same names.
  for (const std::string_view key : {"real_time", "time_unit"}) {
    if (std::ranges::count(row.fields(), key, [](const Field field) { return field.key; }) > 1)
      return obstacle("it states its {} twice; give the counter of that name another", key);
  }
  if (row["error_occurred"].isTrue()) return obstacle("it failed: {}", quote(row["error_message"].text()));
  if (row["skipped"].isTrue()) return obstacle("it was skipped: {}", quote(row["skip_message"].text()));
  if (!nanosecondsPer(row["time_unit"].text()))
    return obstacle("its time_unit is {}", describe(row["time_unit"]));
  if (*nanosecondsOf(row) > 0) return *nanosecondsOf(row);
  return obstacle("its real_time is {}, not a time", describe(row["real_time"]));
}

OrObstacle<BenchmarkTimes> readTimes(Rows& rows) {
  std::vector<double> samples;
  // To leave out the repetitions that failed would flatter the rest.
  for (const Node row : rows.repetitions) {
    const OrObstacle<double> time = timeOf(row);
    if (!time) return tl::unexpected(time.error());
    samples.push_back(*time);
  }
  if (!samples.empty()) return timesOf(std::move(samples));
  const Node mean = rows.aggregates["mean"];
  const OrObstacle<double> time = mean ? timeOf(mean) : obstacle("it has neither repetitions nor a mean");
  if (!time) return tl::unexpected(time.error());
  BenchmarkTimes times;
  times.figures.mean = *time;
  times.figures.median = nanosecondsOf(rows.aggregates["median"]);
  times.figures.deviation = nanosecondsOf(rows.aggregates["stddev"]);
  // In older files, an aggregate's iterations are those inside one repetition.
  if (mean["aggregate_name"]) times.figures.count = mean["iterations"].figure();
  return times;
}

}  // namespace

OrObstacle<BenchmarkFile> readResults(std::string_view text, const ImportRequest& /*request*/) {
  constexpr std::string_view kAdvice = "; Google Benchmark writes its JSON with --benchmark_out=FILE";
  Tree tree;
  const OrObstacle<Node> parsed = parseOutputOf("gbench", text, tree, "/benchmarks");
  const bool isOtherText = !contains(text.substr(0, 16), "{") && !trim(text).starts_with('[');
  if (!parsed) return obstacle("{}{}", parsed.error(), isOtherText ? kAdvice : "");
  const Node root = *parsed;
  if (!root["context"].isObject() || !root["benchmarks"].isArray())
    return obstacle("it has no context and benchmarks{}", kAdvice);
  BenchmarkFile file{kMethod};
  if (const auto date = ToolTime::parse(root["context"]["date"].text()); date && date->hasZone)
    file.observedAt = date->instant;
  file.toolVersion = root["context"]["library_version"].text();
  std::vector<Rows> groups = groupRows(root["benchmarks"]);
  std::set<std::string_view> threadTakers;
  for (const Rows& rows : groups) {
    const std::string_view last = rows.name.substr(rows.name.rfind('/') + 1);
    if (last.starts_with("threads:") && !isSetting(last, "threads", rows))
      threadTakers.insert(rows.name.substr(0, rows.name.find('/')));
  }
  file.benchmarks.reserve(groups.size());
  for (Rows& rows : groups) {
    Benchmark& benchmark = file.benchmarks.emplace_back();
    benchmark.name = rows.name;
    benchmark.label = rows.first()["label"].text();
    readName(benchmark, rows, threadTakers);
    if (benchmark.times) benchmark.times = readTimes(rows);
  }
  return file;
}

}  // namespace ki::gbench

namespace ki {
extern const Source kGoogleBenchmark = timingFileSource<gbench::readResults>("gbench");
}  // namespace ki
