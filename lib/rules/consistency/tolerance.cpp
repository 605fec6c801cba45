#include "rules/consistency/tolerance.h"

#include "base/number.h"
#include "sources/source.h"

namespace ki {

std::optional<Excess> findExcess(const Run& run) {
  constexpr double kLeastRatio = 0.9;
  const Workload* workload = run.workload();
  if (workload == nullptr) return {};
  const Figure required = workload->requiredMatchedRatio;
  if (*run.matchedRatio < required.orElse(kLeastRatio)) {
    return Excess{
        "/spec/correctness/matchedRatio",
        fmt::format("the run passed, but matchedRatio is {} and {} {}", formatNumber(*run.matchedRatio),
                    required ? "the workload requires" : "no tolerance allows under",
                    formatNumber(required.orElse(kLeastRatio)))};
  }
  const bool absolute = static_cast<bool>(workload->maxAbsoluteError);
  if (absolute == static_cast<bool>(workload->maxRelativeError) || *required < 1 || isImported(run))
    return {};
  const double error = absolute ? *run.absoluteError : *run.relativeError;
  const double limit = *workload->maxAbsoluteError.orElse(workload->maxRelativeError);
  if (!(error > limit)) return {};
  return Excess{
      absolute ? "/spec/correctness/maximumAbsoluteError" : "/spec/correctness/maximumRelativeError",
      fmt::format("the run passed, but its {} error, {}, is over {}", absolute ? "absolute" : "relative",
                  formatNumber(error), formatNumber(limit))};
}

}  // namespace ki
