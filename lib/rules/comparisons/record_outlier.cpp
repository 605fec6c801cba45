#include "rules/comparisons/claims.h"

namespace ki {
namespace {

void checkRecordOutlier(Context& context) {
  constexpr size_t kFewestRuns = 5;
  for (const Cohort& cohort : context.shared<LintedCohorts>().all) {
    const Ranked& best = cohort.ranking.front();
    if (!context.canCheck(cohort.ranking.size() >= kFewestRuns && best.run->linted && best.value > 0))
      continue;
    const Ranked& third = cohort.ranking[2];
    if (3 * best.value >= third.value) continue;
    context.report(
        *best.run, "/metadata/name",
        fmt::format("this run's {} is {:.3g}× better than the third best of its cohort of {}, {}",
                    formatValue(best), third.value / best.value, cohort.ranking.size(), formatValue(third)),
        "read the code before trusting the record: a lead this large often comes from work that escapes the "
        "timer");
  }
}

}  // namespace

extern const Rule kRecordOutlier = {
    "record-outlier",
    Severity::warning,
    "A cohort's best run is over 3× ahead of its third",
    "In a cohort of five or more ranked runs, such a lead is more often a flaw in the measurement than a "
    "better kernel. The third is the yardstick because a flaw is soon copied.",
    "The runs take 0.4, 1.5, 1.6, 1.6 and 1.7 ms.",
    checkRecordOutlier,
    {.needs = RuleTraits::Needs::wholeCohorts}};

}  // namespace ki
