#pragma once

#include <mutex>
#include <unordered_map>

#include "analysis/axes.h"
#include "rules/context.h"

namespace ki {

/// One solver for each operation, made when a rule first needs it.
class Solvers {
 public:
  explicit Solvers(Context& /*context*/) {}

  const AxisSolver& of(const Operation& operation) const {
    const std::scoped_lock lock(mutex_);
    return solvers_.try_emplace(&operation, operation).first->second;
  }

 private:
  mutable std::mutex mutex_;
  mutable std::unordered_map<const Operation*, AxisSolver> solvers_;
};

/// The pointer to a case's axes, from its workload's manifest.
inline std::string axesField(const Workload& workload, size_t index) {
  return workload.isSuite() ? fmt::format("/spec/cases/{}/axes", index) : "/spec/axes";
}

}  // namespace ki
