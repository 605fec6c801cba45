#pragma once

#include <map>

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

  /// Makes the workload that a benchmark timed, with `floatType` for the operation's `float`.
  OrObstacle<ManifestRef> derive(const Benchmark& benchmark, std::string_view floatType) const;
  /// An obstacle if a benchmark's parameters say that it did not time this workload.
  OrObstacle<> checkTimed(const Benchmark& benchmark, const Workload& workload) const;
  /// The parameters that give neither an axis nor a scalar.
  std::vector<std::string> unusedParameters() const;

  /// The function, with the parameters that are not about the workload.
  std::string variantOf(const Benchmark& benchmark) const;

 private:
  /// The axes and the scalar inputs that a parameter gives.
  std::vector<std::string_view> targetsOf(const BenchmarkParameter& parameter) const;

  const Operation& operation_;
  AxisSolver solver_;
  /// By the parameter's name.
  std::multimap<std::string, std::string_view> targets_;
  std::vector<std::string> parameters_;
  bool namesFloatType_ = false;
};

}  // namespace ki
