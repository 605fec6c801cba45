#include <algorithm>

#include "base/wording.h"
#include "rules/comparisons/claims.h"

namespace ki {
namespace {

void checkRecordJump(Context& context) {
  if (context.evidence().base() == nullptr) return context.skipped(context.linted<Run>().size());
  for (const Cohort& cohort : context.shared<LintedCohorts>().all) {
    const auto isOld = [&](const Ranked& ranked) { return !context.isNew(*ranked.run); };
    const auto older = std::ranges::find_if(cohort.ranking, isOld);
    for (const Ranked& ranked : cohort.ranking) {
      if (isOld(ranked) || !context.canCheck(older != cohort.ranking.end() && ranked.value > 0)) continue;
      if (ranked.leadOver(*older) <= 10) continue;
      context.report(
          *ranked.run, "/metadata/name",
          fmt::format("this run's {} is {} as fast as the best older run of its cohort, {}",
                      formatValue(ranked), formatFactor(ranked.leadOver(*older)), formatValue(*older)),
          "check the unit, and read the code: a jump this large often comes from work that "
          "escapes the timer");
      context.note(older->run->origin, "/metadata/name", "the older run is here");
    }
  }
}

}  // namespace

extern const Rule kRecordJump = {
    "record-jump",
    Severity::warning,
    "A new run is over 10× as fast as the best older run of its cohort",
    R"(It needs --base, and a cohort of any size will do. Such a jump can be real where the older run is naive
code, but a reviewer should look before it becomes the record.)",
    "The record is 1.6 ms, and a change adds a run of 0.125 ms.",
    checkRecordJump,
    {.needs = RuleTraits::Needs::wholeCohorts}};

}  // namespace ki
