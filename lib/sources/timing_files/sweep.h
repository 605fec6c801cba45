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

  /// Makes the workload that a benchmark timed.
  OrObstacle<ManifestRef> derive(const Benchmark& benchmark) const;
  /// An obstacle if a benchmark's parameters say that it did not time this workload.
  OrObstacle<> checkTimed(const Benchmark& benchmark, const Workload& workload) const;
  /// A note, if a parameter names a type that the operation does not have.
  std::optional<std::string> noteOnTypes(const Benchmark& benchmark) const;

  /// The function, with the parameters that are not about the workload.
  std::string variantOf(const Benchmark& benchmark) const;

 private:
  /// The axes and the scalar inputs that a parameter gives.
  std::vector<std::string_view> targetsOf(const BenchmarkParameter& parameter) const;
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
