#pragma once

#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "analysis/expression.h"
#include "model/kernel_records.h"

namespace ki {

/// Whether a workload's operation is loaded, and its cases can be solved in bounded time. No real suite comes
/// near the bound, which is a million axes and dimensions over all cases.
bool isSolvable(const Workload& workload);

/// The pointer to a case's axes, from its workload's manifest.
inline std::string axesField(const Workload& workload, size_t index) {
  return workload.isSuite() ? fmt::format("/spec/cases/{}/axes", index) : "/spec/axes";
}

/// The value of each axis of an operation in one case of a workload.
struct AxisValues {
  struct Fault {
    std::string_view axis;
    std::string message;
  };

  /// In the order of Operation::axes. An axis with a fault has no value, so that nothing fails in its wake.
  std::vector<std::optional<int64_t>> values;
  std::vector<Fault> faults;
};

/// Works out an operation's axes from those that a case gives.
class AxisSolver {
 public:
  explicit AxisSolver(const Operation& operation);

  AxisValues solve(const Workload::Case& given) const;

  /// The index in Operation::axes, if the axis is declared.
  std::optional<size_t> find(std::string_view axis) const;
  std::optional<int64_t> sizeOf(const Operation::Dimension& dimension, const AxisValues& solved) const;
  /// Whether every formula parses, and uses only declared axes.
  bool isSound() const { return sound_; }
  /// The parsed formula of each axis that has one.
  const std::vector<std::optional<Expression>>& expressions() const { return expressions_; }

 private:
  void settle(size_t index, AxisValues& solved) const;

  const Operation& operation_;
  std::vector<std::optional<Expression>> expressions_;
  /// Every axis, each after those that it is derived from. Those on a cycle come last.
  std::vector<size_t> order_;
  /// The names of scalar inputs, sorted: a case may give them among its axes.
  std::vector<std::string_view> scalars_;
  bool sound_ = true;
};

/// One solver for each operation, made when it is first needed. Any thread may ask.
class AxisSolvers {
 public:
  const AxisSolver& of(const Operation& operation) const {
    const std::scoped_lock lock(mutex_);
    return solvers_.try_emplace(&operation, operation).first->second;
  }

 private:
  mutable std::mutex mutex_;
  mutable std::unordered_map<const Operation*, AxisSolver> solvers_;
};

}  // namespace ki
