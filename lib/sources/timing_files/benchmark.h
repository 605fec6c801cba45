#pragma once

#include <optional>
#include <string>
#include <vector>

#include "authoring/run_fields.h"

// What the readers of an author's timing files give. This folder is no source, but is shared by them.

namespace ki {

struct BenchmarkParameter {
  std::string name;
  std::string value;
};

/// One function, timed with one set of parameters.
struct Benchmark {
  /// Works out the figures from these times.
  void takeSamples(std::vector<double> nanoseconds);

  /// What `--only` looks at.
  std::string name;
  std::string function;
  std::vector<BenchmarkParameter> parameters;
  /// Why it gives no run, if it gives none.
  std::string fault;
  /// What the user should know if it is imported.
  std::vector<std::string> notes;

  Latencies figures;
  std::vector<double> samples;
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
  /// Why the whole file is refused, if it is.
  std::string fault;
  std::vector<Benchmark> benchmarks;
  /// It states no unit, and of its columns only the one that the user chooses need be times.
  bool isOneList = false;
  /// These two are empty where the file does not say.
  std::string observedAt;
  std::string toolVersion;
};

/// Why a file cannot be read as the output of `tool`, if it is plainly that of another. Otherwise it is
/// empty.
std::string foreignTool(Node file, std::string_view tool);

}  // namespace ki
