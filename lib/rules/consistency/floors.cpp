#include "rules/consistency/floors.h"

#include "base/wording.h"

namespace ki {

TimeFloor Floors::noted(Context& context, const Run& run) const {
  const TimeFloor floor = of(run);
  if (!floor.obstacle.empty()) context.outcomes().noteObstacle(run, floor.obstacle);
  return floor;
}

tl::expected<void, std::string> checkPossible(const Run& run, const TimeFloor& floor) {
  constexpr double kShortestKernelNs = 100;
  const double time = *run.primaryNs();
  if (4 * time < *floor.nanoseconds && !run.workload()->isSuite())
    return tl::unexpected(describeShortfall(run, floor));
  if (time < kShortestKernelNs)
    return tl::unexpected(
        fmt::format("the run takes {}, and no kernel ends within 100 ns", formatTime(time)));
  return {};
}

std::string describeShortfall(const Run& run, const TimeFloor& floor) {
  const double time = *run.primaryNs();
  const Symbol product = run.environment()->product;
  const std::string lead =
      fmt::format("{} is {} faster than", formatTime(time), formatFactor(*floor.nanoseconds / time));
  if (floor.unknownGpu) {
    return fmt::format(
        "{} any known GPU allows: this workload takes {} at the best peaks of the table, which "
        "lacks {}; {}",
        lead, formatTime(*floor.nanoseconds), quote(product), kAddGpuAdvice);
  }
  return fmt::format("{} the {} allows: at its peak bandwidth and arithmetic, this workload takes {}", lead,
                     product, formatTime(*floor.nanoseconds));
}

std::string_view timeField(const Run& run) {
  return run.timing ? "/spec/timing/latencyNs" : "/spec/measurements/0/value";
}

}  // namespace ki
