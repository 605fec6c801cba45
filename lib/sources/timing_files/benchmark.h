#pragma once

#include <string>
#include <vector>

#include "authoring/run_fields.h"
#include "sources/source.h"

// What the readers of an author's timing files give. This folder is no source, but is shared by them.

namespace ki {

struct BenchmarkParameter {
  std::string name;
  std::string value;
  /// The file states it beside the times. It may say what the workload was, but tells no implementations
  /// apart.
  bool isContext = false;
};

struct BenchmarkTimes {
  Latencies figures;
  /// Empty where the file has only figures.
  std::vector<double> samples;
  /// A figure of which only `--statistic` can say what it is.
  Figure unnamed;
};

/// Works out the figures from these times.
BenchmarkTimes timesOf(std::vector<double> nanoseconds);

/// A tool's way of timing. It goes into the protocol, and so decides the cohort.
struct TimingMethod {
  std::string_view harness;
  std::string_view repository;
  std::string_view family;
  std::string_view notes;
  std::string_view outlierPolicy;
  /// The tool itself empties the cache, so `--cache` has nothing to add.
  bool isCold = false;
};

/// One function, timed with one set of parameters.
struct Benchmark {
  /// What `--only` looks at.
  std::string name;
  std::string function;
  std::vector<BenchmarkParameter> parameters;
  OrObstacle<BenchmarkTimes> times;
  /// What the user should know if it is imported.
  std::vector<std::string> notes;
  /// The rest is empty where the file does not say.
  std::string timer;
  std::string deviceName;
  std::string architecture;
  /// Other text that may name a type, such as a header.
  std::string label;
  /// Null where it is the file's.
  const TimingMethod* method = nullptr;
};

struct BenchmarkFile {
  TimingMethod method;
  std::vector<Benchmark> benchmarks;
  /// The file is bare columns of numbers. Only the column that the user chooses need hold times.
  bool isOneList = false;
  bool needsUnit = false;
  bool needsStatistic = false;
  /// The parameters are meant as sizes, so one that gives no axis is worth a note.
  bool hasOnlySizes = false;
  /// How the file was understood.
  std::vector<std::string> notes;
  /// These two are empty where the file does not say.
  std::string observedAt;
  std::string toolVersion;
};

/// Parses the JSON of `tool`. A file that is plainly another tool's is an obstacle. The last argument is
/// parseToolJson's.
OrObstacle<Node> parseOutputOf(std::string_view tool, std::string_view text, Tree& tree,
                               std::string_view mayRepeatBelow = "");

}  // namespace ki
