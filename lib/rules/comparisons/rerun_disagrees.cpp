#include <map>

#include "base/wording.h"
#include "rules/comparisons/claims.h"

namespace ki {
namespace {

void checkRerunDisagrees(Context& context) {
  for (const Cohort& cohort : context.shared<LintedCohorts>().all) {
    context.checked();
    if (cohort.ranking.front().leadOver(cohort.ranking.back()) <= 2) continue;
    struct Spread {
      const Ranked* fastest = nullptr;
      const Ranked* slowest = nullptr;
    };
    std::map<Digest, Spread> byImplementation;
    for (const Ranked& ranked : cohort.ranking) {
      if (const Implementation* code = ranked.run->implementation(); code != nullptr && !code->pinsCode)
        continue;
      byImplementation.try_emplace(ranked.run->references[Run::kImplementation].digest, Spread{&ranked})
          .first->second.slowest = &ranked;
    }
    for (const auto& [implementation, spread] : byImplementation) {
      const Ranked& fastest = *spread.fastest;
      const Ranked& slowest = *spread.slowest;
      if (fastest.value <= 0 || fastest.leadOver(slowest) <= 2 ||
          (!fastest.run->linted && !slowest.run->linted))
        continue;
      const bool fastestIsNew = context.isNew(*fastest.run);
      const bool atSlowest = context.isNew(*slowest.run) || (slowest.run->linted && !fastestIsNew);
      context
          .report((atSlowest ? slowest : fastest).run->origin, "/metadata/name", slowest.run->digest,
                  fmt::format("one implementation has runs of {} and {} in one cohort, {} apart",
                              formatValue(fastest), formatValue(slowest),
                              formatFactor(fastest.leadOver(slowest))),
                  "something that the key does not record differed between them: measure again")
          .causedByChange = fastestIsNew;
      context.note((atSlowest ? fastest : slowest).run->origin, "/metadata/name", "the other run is here");
    }
  }
}

}  // namespace

extern const Rule kRerunDisagrees = {
    "rerun-disagrees",
    Severity::warning,
    "One implementation's runs in one cohort differ by over 2×",
    R"(The same code, input, protocol and machine should give about the same time, so at least one of the runs
is not what it says. The slowest is the finding's subject. An implementation that pins no code, by a source, a
commit, a tree digest or a version, is passed over.)",
    "One kernel has runs of 1.6 ms and 4.0 ms under one key.",
    checkRerunDisagrees,
    {.needs = RuleTraits::Needs::wholeCohorts}};

}  // namespace ki
