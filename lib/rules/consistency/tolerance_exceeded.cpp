#include "rules/consistency/tolerance.h"
#include "rules/context.h"

namespace ki {
namespace {

/// Why a run's figures do not show that its outputs were right.
std::string_view obstacleToOutputs(const Run& run) {
  if (run.workload() == nullptr) return "a manifest is not loaded";
  if (waivesOutputs(run)) return "the workload asks for none";
  return run.comparator.empty() ? "the run reports none"
                                : "its figures do not show that the tolerance was met";
}

void checkToleranceExceeded(Context& context, const Run& run) {
  if (run.workload() == nullptr || !checkProof(run, Proof::outputs))
    context.outcomes().noteObstacle(run, obstacleToOutputs(run));
  const bool states = run.matchedRatio || run.absoluteError || run.relativeError;
  if (!context.canCheck(run, run.passed() && run.workload() != nullptr && states)) return;
  if (auto excess = findExcess(run)) {
    context.report(
        run, excess->field, std::move(excess->message),
        "give the run the status incorrect_numerical, or name the workload whose tolerance it met");
  }
}

}  // namespace

extern const Rule kToleranceExceeded = {
    "tolerance-exceeded",
    Severity::error,
    "A passed run's own errors are beyond its workload's tolerance",
    R"(A fast wrong answer would be ranked. The run's matchedRatio is under the required one, or under 0.9
where the workload states none. Or the workload states just one error limit and no ratio under 1, and the
error of a run that is not imported is over it. Two largest errors over two limits prove nothing, because they
may come from different elements: evidence-missing asks for the matchedRatio then.)",
    "The workload's only limit is an absolute error of 0.01, and a passed run reports 0.5.",
    forEachLinted<Run, checkToleranceExceeded>,
    {.verifies = RuleTraits::Verifies::outputs}};

}  // namespace ki
