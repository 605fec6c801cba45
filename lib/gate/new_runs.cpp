#include "gate/new_runs.h"

#include <algorithm>
#include <unordered_map>

namespace ki {
namespace {

/// Fills in the standing of the cohort's new runs.
void placeNewRuns(const Cohort& cohort, const std::unordered_map<const Record*, NewRun*>& added) {
  std::vector<const Run*> older;
  for (const Ranked& ranked : cohort.ranking) {
    if (!added.contains(ranked.run)) older.push_back(ranked.run);
  }
  if (older.size() == cohort.ranking.size()) return;
  const std::vector<Ranked> before = rankRuns(older);
  for (const Ranked& ranked : cohort.ranking) {
    const auto found = added.find(ranked.run);
    if (found == added.end()) continue;
    NewRun& run = *found->second;
    run.standing = ranked;
    run.cohortSize = cohort.ranking.size();
    const auto first = std::partition_point(before.begin(), before.end(),
                                            [&](const Ranked& old) { return old.value <= ranked.value; });
    const auto last =
        std::partition_point(first, before.end(), [&](const Ranked& old) { return old.rank == first->rank; });
    constexpr std::ptrdiff_t kMostListed = 20;
    run.displaced.assign(first, first + std::min(last - first, kMostListed));
    run.displacedCount = last - first;
  }
}

}  // namespace

std::vector<const AnyRun*> runsAddedTo(const Catalog& base, const Catalog& head) {
  std::vector<const AnyRun*> runs = head.all<AnyRun>(true);
  std::erase_if(runs, [&](const AnyRun* run) {
    const Record* before = base.find(run->digest);
    return before != nullptr && before->linted;
  });
  return runs;
}

std::vector<NewRun> describeNewRuns(const Catalog& base, const Catalog& head) {
  std::vector<NewRun> runs;
  for (const AnyRun* run : runsAddedTo(base, head)) {
    runs.push_back(
        {.run = run, .path = head.files()[run->origin.file].input.name, .unranked = whyUnranked(*run)});
  }
  if (runs.empty()) return runs;
  std::unordered_map<const Record*, NewRun*> added;
  for (NewRun& run : runs) added.emplace(run.run, &run);
  for (const Cohort& cohort : cohortsOf(head)) placeNewRuns(cohort, added);
  return runs;
}

}  // namespace ki
