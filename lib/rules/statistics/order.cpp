#include "rules/statistics/order.h"

#include "base/wording.h"
#include "rules/statistics/interval.h"

namespace ki {

std::vector<Disorder> findDisorder(const Run& run, const Latency& latency) {
  std::vector<Disorder> found;
  if (const LatencyFigure* deviation = latency.find("std");
      deviation != nullptr && deviation->nanoseconds < 0) {
    found.push_back({deviation->field(),
                     fmt::format("std is {} ns, but cannot be negative", grouped(deviation->nanoseconds))});
  }
  const auto inOrder = [&](const LatencyFigure* lower, const LatencyFigure* higher,
                           const LatencyFigure* blamed) {
    if (lower == nullptr || higher == nullptr || lower->nanoseconds <= higher->nanoseconds) return true;
    // Rounding alike keeps an order, but a measurement may have been rounded otherwise than the timing.
    const bool mixed = lower->measurement >= 0 || higher->measurement >= 0;
    if (mixed && Rounding(run).agree(lower->nanoseconds, higher->nanoseconds)) return true;
    found.push_back({blamed->field(), fmt::format("{} ({} ns) is above {} ({} ns)", lower->statistic,
                                                  grouped(lower->nanoseconds), higher->statistic,
                                                  grouped(higher->nanoseconds))});
    return false;
  };
  const LatencyFigure* last = nullptr;
  for (const auto& [percent, next] : latency.percentiles()) {
    inOrder(last, next, last);
    last = next;
  }
  if (!(*latency["minimum"] > *latency["maximum"])) {
    const LatencyFigure* mean = latency.find("mean");
    inOrder(latency.find("minimum"), mean, mean);
    inOrder(mean, latency.find("maximum"), mean);
  }
  if (!run.timing) return found;
  const Timing& timing = *run.timing;
  const double value =
      timingOfMean(run) != nullptr ? *timing.mean : run.primary().value_or(Run::Primary{}).value;
  if (*timing.low > value || *timing.high < value) {
    found.push_back(
        {std::string(kIntervalField),
         fmt::format("confidence95 runs from {} to {} ns, which does not hold the primary value, {} ns",
                     grouped(*timing.low), grouped(*timing.high), grouped(value))});
  }
  return found;
}

}  // namespace ki
