#pragma once

#include <string_view>

#include "analysis/axes.h"
#include "model/gpus.h"

namespace ki {

/// Whether every implementation of the operation must read all of its input.
bool readsAllInput(const Operation& operation);

/// The fewest seconds that one GPU needs for a workload of that operation, by its bandwidth and its peak.
/// A suite's cases are combined by `statistic`. Absent if a dimension is unknown.
Figure timeFloor(const Workload& workload, const AxisSolver& solver, const Gpu& gpu,
                 std::string_view statistic);

}  // namespace ki
