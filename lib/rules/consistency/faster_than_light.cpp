#include <map>

#include "analysis/time_floor.h"
#include "base/wording.h"
#include "rules/consistency/solvers.h"

namespace ki {
namespace {

void checkFasterThanLight(Context& context) {
  constexpr double kMargin = 1.05;
  std::map<std::tuple<const Workload*, const Gpu*, std::string_view>, Figure> floors;
  const auto floorOf = [&](const Run& run, std::string_view statistic) {
    const Workload* workload = run.workload();
    const Gpu* gpu = run.environment() == nullptr ? nullptr : findGpu(*run.environment());
    if (gpu == nullptr || workload == nullptr || workload->operation() == nullptr) return Figure();
    const auto [entry, isNew] = floors.try_emplace({workload, gpu, statistic});
    if (isNew && isSolvable(*workload) && readsAllInput(*workload->operation())) {
      entry->second =
          timeFloor(*workload, context.shared<Solvers>().of(*workload->operation()), *gpu, statistic);
    }
    return entry->second;
  };

  for (const Run* run : context.linted<Run>()) {
    const Run::Primary primary = run->primary().value_or(Run::Primary{});
    const bool timed = run->passed() && primary.value > 0 && (primary.unit == "ns" || primary.unit == "s");
    const Figure floor = timed ? floorOf(*run, primary.statistic) : Figure();
    const double seconds = primary.value / (primary.unit == "ns" ? 1e9 : 1);
    if (!context.canCheck(static_cast<bool>(floor)) || kMargin * seconds >= *floor) continue;
    context.report(*run, run->timing ? "/spec/timing/latencyNs" : "/spec/measurements/0/value",
                   fmt::format("{} is {:.3g}× faster than the {} allows: at its peak bandwidth and "
                               "arithmetic, this workload takes {}",
                               formatTime(seconds * 1e9), *floor / seconds, run->environment()->product,
                               formatTime(*floor * 1e9)),
                   "check that the timer waits for all streams, and that the code neither caches its result "
                   "nor skips input");
  }
}

}  // namespace

extern const Rule kFasterThanLight = {
    "faster-than-light",
    Severity::warning,
    "A run is faster than its GPU can be",
    "The floor is the greater of (input bytes − cache)/bandwidth and FLOPs/peak, from the datasheet figures "
    "in data/gpus.tsv. A passed run is reported if 1.05 × its time is under it. Only the families gemm, "
    "gemv, rmsnorm, elementwise, activation, reduction, scan, sort, histogram and conv are judged, and not "
    "an operation whose name holds diagonal, triangular, symmetric, sparse, group-gemm, grouped-gemm, "
    "masked, embedding or gather: those need not read all their input. FLOPs count for gemm alone, as "
    "2·|A|·N for the smallest N that the first two tensors fit, at the 16-bit peak unless a dtype or the "
    "name says 8 or 4 bits. A suite's floors are combined by the run's mean or geomean, or else the least "
    "counts. An unknown GPU or dimension skips the run.",
    "A sum over 1 GiB takes 20 µs on an H100, which needs 300 µs to read it.",
    checkFasterThanLight};

}  // namespace ki
