#include "gate/new_runs.h"

#include <algorithm>
#include <map>
#include <unordered_map>

#include "analysis/additions.h"
#include "analysis/time_floor.h"
#include "lint/subjects.h"

namespace ki {
namespace {

/// Fills in the placing of the cohort's new runs.
void placeNewRuns(const Cohort& cohort, const std::unordered_map<const Record*, NewRun*>& added) {
  std::vector<const Run*> older;
  if (std::ranges::none_of(cohort.ranking, [&](const Ranked& one) { return added.contains(one.run); }))
    return;
  for (const Ranked& ranked : cohort.ranking) {
    if (!added.contains(ranked.run)) older.push_back(ranked.run);
  }
  const std::vector<Ranked> before = rankRuns(older);
  for (const Ranked& ranked : cohort.ranking) {
    const auto found = added.find(ranked.run);
    if (found == added.end()) continue;
    NewRun& run = *found->second;
    run.placing = ranked;
    run.cohortSize = cohort.ranking.size();
    if (!before.empty() && ranked.value > 0 && before.front().value > 0)
      run.speedup = ranked.leadOver(before.front());
    const auto first = std::partition_point(before.begin(), before.end(),
                                            [&](const Ranked& old) { return old.cost() <= ranked.cost(); });
    const auto last =
        std::partition_point(first, before.end(), [&](const Ranked& old) { return old.rank == first->rank; });
    constexpr std::ptrdiff_t kMostListed = 20;
    run.displaced.assign(first, first + std::min(last - first, kMostListed));
    run.displacedCount = last - first;
  }
}

void noteFinding(const Finding& finding, NewRun& run) {
  run.hasError = run.hasError || finding.severity == Severity::error;
  if (std::ranges::count(run.rules, finding.rule) == 0) run.rules.push_back(finding.rule);
}

void weighEvidence(const Run& run, const TimeFloors& floors, NewRun& added) {
  const TimeFloor floor = floors.of(run);
  if (floor.obstacle.empty() && *run.primaryNs() > 0)
    added.shareOfLimit = *floor.nanoseconds / *run.primaryNs();
  constexpr double kMargin = 1.05;
  const double factor = *floors.ignoringNames(run) / *run.primaryNs();
  const bool isCaught = *floor.nanoseconds > kMargin * *run.primaryNs();
  if (factor > kMargin && std::isfinite(factor) && !isCaught) added.excusedByName = factor;
  for (const Proof proof : kProofs) {
    if (checkProof(run, proof)) added.proofs.push_back(proof);
  }
}

/// Greater is more suspect. A run that takes the record matters more than a slow one with a warning.
auto suspicionOf(const NewRun& run) {
  const bool implausible = *run.speedup > 10 || *run.shareOfLimit > 1 || run.excusedByName;
  return std::tuple(implausible, run.hasError, std::max(run.speedup.orElse(1), 1.0), run.rules.size(),
                    run.shareOfLimit.orElse(0), kProofs.size() - run.proofs.size());
}

}  // namespace

std::vector<NewRun> describeNewRuns(const Catalog& base, const LintResult& result) {
  const Catalog& head = result.catalog;
  std::vector<NewRun> runs;
  for (const AnyRun* run : runsAddedTo(base, head))
    runs.push_back({run, head.files()[run->origin.file].input.name});
  if (runs.empty()) return runs;
  const FindingsBySubject findings(result.findings);
  // A cohort's finding has another subject, and stands at the run that caused it.
  std::multimap<std::tuple<uint32_t, uint32_t, std::string_view>, const Finding*> caused;
  for (const Finding& finding : result.findings) {
    const Place& place = finding.place;
    if (finding.causedByChange) caused.insert({{place.file, place.part, place.pointer}, &finding});
  }
  const TimeFloors floors(head, &base, *result.evidence.gpus);
  std::unordered_map<const Record*, NewRun*> added;
  for (NewRun& run : runs) {
    added.emplace(run.run, &run);
    for (const Finding* finding : findings.bearingOn(*run.run)) noteFinding(*finding, run);
    const Place name = head.placeOf(run.run->origin, "/metadata/name");
    for (auto [entry, end] = caused.equal_range({name.file, name.part, name.pointer}); entry != end; ++entry)
      noteFinding(*entry->second, run);
    std::ranges::sort(run.rules);
    if (const Run* timed = run.run->as<Run>()) weighEvidence(*timed, floors, run);
  }
  for (const Cohort& cohort : cohortsOf(head)) placeNewRuns(cohort, added);
  std::ranges::stable_sort(runs, std::greater(), suspicionOf);
  return runs;
}

}  // namespace ki
