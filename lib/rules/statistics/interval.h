#pragma once

#include <cmath>

#include "catalog/kernel_records.h"

namespace ki {

constexpr double kZ95 = 1.96;
constexpr std::string_view kIntervalField = "/spec/timing/latencyNs/confidence95";

/// The timing of a run whose primary statistic is the mean, else null.
inline const Timing* timingOfMean(const Run& run) {
  return run.timing && run.timing->statistic == "mean" && run.timing->mean ? &*run.timing : nullptr;
}

/// 1.96·std/√n in nanoseconds, where the run gives std and n.
inline Figure halfWidthOf(const Run& run) {
  return run.timing ? kZ95 * *run.stdNs() / std::sqrt(*run.timing->samples) : Figure();
}

}  // namespace ki
