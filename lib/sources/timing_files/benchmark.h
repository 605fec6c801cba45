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
};

struct BenchmarkTimes {
  Latencies figures;
  /// Empty where the file has only figures.
  std::vector<double> samples;
};

/// Works out the figures from these times.
BenchmarkTimes timesOf(std::vector<double> nanoseconds);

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
};

/// What all files of one tool have in common. It goes into the protocol, and so decides the cohort.
struct TimingMethod {
  std::string_view harness;
  std::string_view repository;
  std::string_view family;
  std::string_view notes;
  std::string_view outlierPolicy;
};

struct BenchmarkFile {
  TimingMethod method;
  std::vector<Benchmark> benchmarks;
  /// The file is bare columns of numbers with no unit. Only the column that the user chooses need hold times.
  bool isOneList = false;
  /// These two are empty where the file does not say.
  std::string observedAt;
  std::string toolVersion;
};

/// Parses the JSON of `tool`. A file that is plainly another tool's is an obstacle.
OrObstacle<Node> parseOutputOf(std::string_view tool, std::string_view text, Tree& tree);

}  // namespace ki
