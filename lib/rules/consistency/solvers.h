#pragma once

#include "analysis/axes.h"
#include "rules/context.h"

namespace ki {

/// The solvers that the rules share.
struct Solvers : AxisSolvers {
  explicit Solvers(Context& /*context*/) {}
};

/// The pointer to a case's axes, from its workload's manifest.
inline std::string axesField(const Workload& workload, size_t index) {
  return workload.isSuite() ? fmt::format("/spec/cases/{}/axes", index) : "/spec/axes";
}

}  // namespace ki
