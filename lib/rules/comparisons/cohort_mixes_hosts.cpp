#include <algorithm>
#include <set>

#include "base/wording.h"
#include "rules/comparisons/claims.h"

namespace ki {
namespace {

void checkCohortMixesHosts(Context& context) {
  for (const Cohort& cohort : context.shared<LintedCohorts>().all) {
    std::set<std::string_view> hosts;
    std::set<std::string_view> oldHosts;
    const Run* shown = nullptr;
    for (const Ranked& ranked : cohort.ranking) {
      if (ranked.run->host.empty()) continue;
      hosts.insert(ranked.run->host);
      if (!context.isNew(*ranked.run)) oldHosts.insert(ranked.run->host);
      if (shown == nullptr && ranked.run->linted) shown = ranked.run;
    }
    if (!context.canCheck(shown != nullptr) || hosts.size() < 2) continue;
    const auto newcomer = std::ranges::find_if(cohort.ranking, [&](const Ranked& ranked) {
      return !ranked.run->host.empty() && !oldHosts.contains(ranked.run->host);
    });
    if (newcomer != cohort.ranking.end()) shown = newcomer->run;
    constexpr size_t kNamed = 4;
    context
        .report(
            shown->origin, "/metadata/name", cohort.key,
            fmt::format("the cohort {} ranks runs from {}: {}", cohort.key.brief(),
                        counted(hosts.size(), "host"), listOf({hosts.begin(), hosts.end()}, "and", kNamed)),
            "if the machines differ, say how in their environments; until then, distrust small gaps in this "
            "cohort")
        .causedByChange = newcomer != cohort.ranking.end();
  }
}

}  // namespace

extern const Rule kCohortMixesHosts = {
    "cohort-mixes-hosts",
    Severity::warning,
    "The ranked runs of one cohort state different hosts",
    R"(The comparison key sees only the environment, so machines that share a description are ranked as one.
The finding's subject is the key.)",
    "Two runs with one key have the labels worker: b200-1 and worker: b200-7.",
    checkCohortMixesHosts,
    {.needs = RuleTraits::Needs::wholeCohorts}};

}  // namespace ki
