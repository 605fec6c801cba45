#include "survey/since.h"

#include <algorithm>
#include <set>
#include <unordered_set>

namespace ki {
namespace {

/// A finding stays the same when its file moves, and one with a subject also when its figures change.
std::vector<const Finding*> findingsOnlyIn(const Survey& one, const Survey& other) {
  const auto keyOf = [](const Finding& finding) {
    return std::tuple(finding.rule, finding.subject.value_or(Digest()).bytes,
                      finding.subject ? std::string_view() : finding.message);
  };
  std::multiset<std::invoke_result_t<decltype(keyOf), const Finding&>> known;
  for (const Finding& finding : other.lint().findings) known.insert(keyOf(finding));
  std::vector<const Finding*> found;
  for (const Finding& finding : one.lint().findings) {
    if (!known.extract(keyOf(finding))) found.push_back(&finding);
  }
  return found;
}

bool keepsALeader(const Cohort& before, const Cohort& after) {
  std::unordered_set<Digest> leaders;
  for (const Ranked& ranked : before.ranking) {
    if (ranked.rank == 1) leaders.insert(ranked.run->digest);
  }
  return std::ranges::any_of(after.ranking, [&](const Ranked& ranked) {
    return ranked.rank == 1 && leaders.contains(ranked.run->digest);
  });
}

bool isWithdrawn(const AnyRun& run) {
  return run.withdrawn != nullptr || run.standing == Standing::refuted;
}

}  // namespace

Since::Since(const Survey& before, const Survey& after)
    : gained(findingsOnlyIn(after, before)), lost(findingsOnlyIn(before, after)) {
  for (const SurveyedRun* now : after.runs()) {
    const SurveyedRun* then = before.find(now->run->digest);
    if (then == nullptr) added.push_back(now);
    if (then != nullptr && isWithdrawn(*now->run) && !isWithdrawn(*then->run)) withdrawn.push_back(now);
  }
  for (const SurveyedRun* then : before.runs()) {
    if (after.find(then->run->digest) == nullptr) removed.push_back(then);
  }
  std::unordered_map<Digest, const Cohort*> earlier;
  for (const Cohort& cohort : before.cohorts()) earlier.emplace(cohort.key, &cohort);
  for (const Cohort& cohort : after.cohorts()) {
    const Cohort* then = earlier[cohort.key];
    if (then != nullptr && !keepsALeader(*then, cohort)) takeovers.push_back({then, &cohort});
  }
}

}  // namespace ki
