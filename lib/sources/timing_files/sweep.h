#pragma once

#include <map>
#include <variant>

#include "analysis/axes.h"
#include "sources/timing_files/benchmark.h"

namespace ki {

/// Tells which parameters of benchmarks are about their workloads, and makes those workloads.
class Sweep {
 public:
  /// `flags` are those of `--axis`. A malformed one is an Error.
  Sweep(const Operation& operation, const std::vector<std::string>& flags,
        const std::vector<const Benchmark*>& benchmarks);

  /// What the user must add before workloads can be derived.
  std::vector<std::string> needs() const;

  /// The workload of a benchmark, or why it has none.
  std::variant<ManifestRef, std::string> derive(const Benchmark& benchmark) const;
  /// Why a benchmark's parameters say that it did not time this workload. Empty if they do not.
  std::string contradiction(const Benchmark& benchmark, const Workload& workload) const;
  /// A parameter that names a type which the operation does not have, as a note. Empty if there is none.
  std::string doubt(const Benchmark& benchmark) const;

  /// The function, with the parameters that are not about the workload.
  std::string variantOf(const Benchmark& benchmark) const;

 private:
  /// The axes and the scalar inputs that a parameter gives.
  std::vector<std::string_view> targetsOf(const BenchmarkParameter& parameter) const;
  std::string writeTensors(JsonWriter& json, const AxisValues& solved, std::string_view floatType) const;
  bool hasDtype(std::string_view dtype) const;

  const Operation& operation_;
  AxisSolver solver_;
  /// By the parameter's name.
  std::multimap<std::string, std::string_view> targets_;
  std::vector<std::string> parameters_;
  /// The parameter that gives the tensors' type, if there is one.
  std::string typeParameter_;
};

}  // namespace ki
