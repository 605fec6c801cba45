#include "gate/new_runs.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "analysis/additions.h"
#include "analysis/time_floor.h"

namespace ki {
namespace {

/// Fills in the standing of the cohort's new runs.
void placeNewRuns(const Cohort& cohort, const Catalog& base,
                  const std::unordered_map<const Record*, NewRun*>& added) {
  std::vector<const Run*> older;
  if (std::ranges::none_of(cohort.ranking, [&](const Ranked& one) { return added.contains(one.run); }))
    return;
  for (const Ranked& ranked : cohort.ranking) {
    if (!added.contains(ranked.run) && base.find(ranked.run->digest) != nullptr) older.push_back(ranked.run);
  }
  const std::vector<Ranked> before = rankRuns(older);
  for (const Ranked& ranked : cohort.ranking) {
    const auto found = added.find(ranked.run);
    if (found == added.end()) continue;
    NewRun& run = *found->second;
    run.standing = ranked;
    run.cohortSize = cohort.ranking.size();
    if (!before.empty() && std::isfinite(ranked.leadOver(before.front())))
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

using FindingsBySubject = std::unordered_multimap<Digest, const Finding*>;

void gatherFindings(const Digest& digest, const Record* record, const FindingsBySubject& findings,
                    NewRun& run) {
  for (auto [entry, end] = findings.equal_range(digest); entry != end; ++entry) {
    run.hasError = run.hasError || entry->second->severity == Severity::error;
    if (std::ranges::count(run.rules, entry->second->rule) == 0) run.rules.push_back(entry->second->rule);
  }
  if (record == nullptr) return;
  for (const Reference& reference : record->references)
    gatherFindings(reference.digest, reference.target, findings, run);
}

void weighEvidence(const Run& run, const TimeFloors& floors, NewRun& added) {
  const TimeFloor floor = floors.of(run);
  if (floor.doubt.empty() && *run.primaryNs() > 0) added.shareOfLimit = *floor.nanoseconds / *run.primaryNs();
  for (const Proof proof : kProofs) {
    if (lackOf(run, proof).empty()) added.proofs.push_back(proof);
  }
}

/// Greater is more suspect. A run that takes the record matters more than a slow one with a warning.
auto suspicionOf(const NewRun& run) {
  const bool implausible = *run.speedup > 10 || *run.shareOfLimit > 1;
  return std::tuple(implausible, run.hasError, std::max(run.speedup.orElse(1), 1.0), run.rules.size(),
                    run.shareOfLimit.orElse(0), kProofs.size() - run.proofs.size());
}

}  // namespace

std::vector<NewRun> describeNewRuns(const Catalog& base, const LintResult& result) {
  const Catalog& head = result.catalog;
  std::vector<NewRun> runs;
  for (const AnyRun* run : runsAddedTo(base, head)) {
    runs.push_back(
        {.run = run, .path = head.files()[run->origin.file].input.name, .unranked = whyUnranked(*run)});
  }
  if (runs.empty()) return runs;
  FindingsBySubject findings;
  for (const Finding& finding : result.findings) {
    if (finding.subject) findings.emplace(*finding.subject, &finding);
  }
  const TimeFloors floors(head, &base, *result.evidence.gpus);
  std::unordered_map<const Record*, NewRun*> added;
  for (NewRun& run : runs) {
    added.emplace(run.run, &run);
    gatherFindings(run.run->digest, run.run, findings, run);
    std::ranges::sort(run.rules);
    if (const Run* timed = run.run->as<Run>()) weighEvidence(*timed, floors, run);
  }
  for (const Cohort& cohort : cohortsOf(head)) placeNewRuns(cohort, base, added);
  std::ranges::stable_sort(runs, std::greater(), suspicionOf);
  return runs;
}

}  // namespace ki
