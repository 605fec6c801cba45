#include <unordered_set>

#include "base/wording.h"
#include "rules/comparisons/claims.h"

namespace ki {
namespace {

/// The best run of each implementation, best first.
std::vector<Ranked> bestOfEach(const Cohort& cohort) {
  std::unordered_set<Digest> seen;
  std::vector<Ranked> best;
  for (const Ranked& ranked : cohort.ranking) {
    if (seen.insert(ranked.run->references[Run::kImplementation].digest).second) best.push_back(ranked);
  }
  return best;
}

void checkRecordOutlier(Context& context) {
  constexpr size_t kFewest = 5;
  for (const Cohort& cohort : context.shared<LintedCohorts>().all) {
    const Ranked& best = cohort.ranking.front();
    const std::vector<Ranked> rivals =
        cohort.ranking.size() < kFewest ? std::vector<Ranked>() : bestOfEach(cohort);
    if (!context.canCheck(rivals.size() >= kFewest && best.run->linted && best.value > 0)) continue;
    const Ranked& third = rivals[2];
    if (best.leadOver(third) <= 3) continue;
    context.report(
        *best.run, "/metadata/name",
        fmt::format("this run's {} is {} better than the third best of its cohort's {} implementations, {}",
                    formatValue(best), formatFactor(best.leadOver(third)), rivals.size(), formatValue(third)),
        "read the code before trusting the record: a lead this large often comes from work that escapes the "
        "timer");
  }
}

}  // namespace

extern const Rule kRecordOutlier = {
    "record-outlier",
    Severity::warning,
    "A cohort's best run is over 3× ahead of its third",
    R"(In a cohort of five or more implementations, each counted once by its best run, such a lead is more
often a flaw in the measurement than a better kernel. The third is the yardstick because a flaw is soon
copied.)",
    "Five implementations take 0.4, 1.5, 1.6, 1.6 and 1.7 ms.",
    checkRecordOutlier,
    {.needs = RuleTraits::Needs::wholeCohorts}};

}  // namespace ki
