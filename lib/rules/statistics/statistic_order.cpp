#include "rules/context.h"
#include "rules/statistics/order.h"

namespace ki {
namespace {

void checkStatisticOrder(Context& context, const Run& run) {
  const Latency latency(run);
  if (!context.canCheck(run, !latency.all().empty())) return;
  for (Disorder& disorder : findDisorder(run, latency)) {
    context.report(run, disorder.field, std::move(disorder.message),
                   "look for two figures that were swapped, or one in another unit");
  }
}

}  // namespace

extern const Rule kStatisticOrder = {
    "statistic-order",
    Severity::error,
    "A run's statistics are out of order",
    R"(Any samples give minimum ≤ p05 ≤ median ≤ p95 ≤ maximum, a mean between minimum and maximum, an
interval that holds the primary value, and a std that is not negative. Latency measurements such as p20 and
p99 join the order, and figures that a run leaves out are passed over.)",
    "mean 1600000 with maximum 1500000.",
    forEachLinted<Run, checkStatisticOrder>};

}  // namespace ki
