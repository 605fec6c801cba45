#pragma once

#include "sources/timing_files/benchmark.h"

namespace ki {

/// The types that a benchmark's parameters and name say were timed.
class TimedTypes {
 public:
  explicit TimedTypes(const Benchmark& benchmark);

  /// What an operation's `float` stands for. Empty if the benchmark does not say.
  std::string floatType() const;

  /// An obstacle unless the tensors have these types. The workload, which may be null, settles the inputs'.
  /// Gives a note for each type that was taken for an accumulator's or an index's.
  OrObstacle<std::vector<std::string>> check(const Operation& operation, const Workload* workload) const;

 private:
  struct Named {
    std::string type;
    /// Such as "its T is F16".
    std::string claim;
    bool isOfOutput = false;
  };

  void addParameter(const BenchmarkParameter& parameter);

  std::vector<Named> named_;
};

}  // namespace ki
