#include "rules/statistics/order.h"

#include <array>

#include "base/wording.h"
#include "rules/statistics/interval.h"

namespace ki {

std::string stdField(const Run& run) {
  size_t index = 0;
  while (index < run.measurements.size() &&
         (run.measurements[index].metric != "latency" || run.measurements[index].statistic != "std"))
    ++index;
  return fmt::format("/spec/measurements/{}/value", index);
}

std::vector<Disorder> findDisorder(const Run& run) {
  std::vector<Disorder> found;
  if (*run.stdNs() < 0)
    found.push_back(
        {stdField(run), fmt::format("std is {} ns, but cannot be negative", grouped(*run.stdNs()))});
  if (!run.timing) return found;

  using Named = std::pair<std::string_view, Figure>;
  const auto expectOrder = [&](Named lower, Named higher, std::string_view blamed) {
    if (!(*lower.second > *higher.second)) return;
    found.push_back({fmt::format("/spec/timing/latencyNs/{}", blamed),
                     fmt::format("{} ({} ns) is above {} ({} ns)", lower.first, grouped(*lower.second),
                                 higher.first, grouped(*higher.second))});
  };
  const Timing& timing = *run.timing;
  const std::array<Named, 5> chain = {{{"minimum", timing.minimum},
                                       {"p05", timing.p05},
                                       {"median", timing.median},
                                       {"p95", timing.p95},
                                       {"maximum", timing.maximum}}};
  Named last;
  for (const Named& next : chain) {
    expectOrder(last, next, last.first);
    if (next.second) last = next;
  }
  if (!(*timing.minimum > *timing.maximum)) {
    expectOrder(chain.front(), {"mean", timing.mean}, "mean");
    expectOrder({"mean", timing.mean}, chain.back(), "mean");
  }
  const double value = run.primary().value_or(Run::Primary{}).value;
  if (*timing.low > value || *timing.high < value) {
    found.push_back(
        {std::string(kIntervalField),
         fmt::format("confidence95 runs from {} to {} ns, which does not hold the primary value, {} ns",
                     grouped(*timing.low), grouped(*timing.high), grouped(value))});
  }
  return found;
}

}  // namespace ki
