#include "base/number.h"
#include "rules/context.h"

namespace ki {
namespace {

void checkTolerance(Context& context, const Run& run, const Workload& workload) {
  constexpr const char* kHelp =
      "give the run the status incorrect_numerical, or name the workload whose tolerance it met";
  if (*run.matchedRatio < *workload.requiredMatchedRatio) {
    context.report(run, "/spec/correctness/matchedRatio",
                   fmt::format("the run passed, but matchedRatio is {} and the workload requires {}",
                               formatNumber(*run.matchedRatio), formatNumber(*workload.requiredMatchedRatio)),
                   kHelp);
    return;
  }
  if (workload.requiredMatchedRatio.orElse(1) < 1) return;
  // An element may pass by either limit, so a run is wrong for certain only if it is over both.
  std::vector<std::string> exceeded;
  const auto isOver = [&](std::string_view name, Figure error, Figure limit) {
    if (*error > *limit)
      exceeded.push_back(
          fmt::format("its {} error, {}, is over {}", name, formatNumber(*error), formatNumber(*limit)));
    return !limit || *error > *limit;
  };
  if (isOver("absolute", run.absoluteError, workload.maxAbsoluteError) &&
      isOver("relative", run.relativeError, workload.maxRelativeError) && !exceeded.empty()) {
    context.report(run,
                   workload.maxAbsoluteError ? "/spec/correctness/maximumAbsoluteError"
                                             : "/spec/correctness/maximumRelativeError",
                   fmt::format("the run passed, but {}", fmt::join(exceeded, ", and ")), kHelp);
  }
}

bool givesEveryLimitedError(const Run& run, const Workload& workload) {
  return (workload.maxAbsoluteError || workload.maxRelativeError) &&
         (!workload.maxAbsoluteError || run.absoluteError) &&
         (!workload.maxRelativeError || run.relativeError);
}

void checkToleranceExceeded(Context& context) {
  for (const Run* run : context.linted<Run>()) {
    const Workload* workload = run->workload();
    const bool comparable = workload != nullptr && ((run->matchedRatio && workload->requiredMatchedRatio) ||
                                                    givesEveryLimitedError(*run, *workload));
    if (context.canCheck(run->passed() && comparable)) checkTolerance(context, *run, *workload);
  }
}

}  // namespace

extern const Rule kToleranceExceeded = {
    "tolerance-exceeded",
    Severity::error,
    "A passed run's own errors are beyond its workload's tolerance",
    "A fast wrong answer would be ranked. The run's matchedRatio is under the required one; or every element "
    "must match (the required ratio is 1, or is not given) and every error limit that the workload states is "
    "exceeded.",
    "The workload allows an absolute error of 0.01, and a passed run reports 0.5.",
    checkToleranceExceeded};

}  // namespace ki
