#include "rerun/plan/urgency.h"

#include <unordered_set>

#include "analysis/boards.h"
#include "analysis/cohorts.h"
#include "sources/source.h"

namespace ki {
namespace {

/// A try that gave no time ends a row's turn too, or code that fails would stay first in line.
bool awaitsNewerSoftware(const Board& board, const BoardRow& row, const Reruns& reruns) {
  return row.isOutdated && std::ranges::none_of(reruns.of(row.run->digest), [&](const SignedCopy* copy) {
           return copy->signer != nullptr && copy->verification->observedAt > row.newest().observedAt &&
                  board.olderSoftwareOf(*copy->verification).empty();
         });
}

/// What the boards ask for.
struct BoardNeeds {
  BoardNeeds(const CheckedRecords& records, const std::vector<RunPlan>& plan) {
    std::unordered_set<Digest> untried;
    for (const RunPlan& one : plan) {
      if (one.isReady() && !one.triedAt) untried.insert(*one.run);
    }
    const Evidence& evidence = records.evidence();
    for (const Board& board :
         boardsOf(records.catalog().all<Run>(), records.catalog(), evidence.reruns, *evidence.gpus)) {
      for (const BoardRow& row : board.ranking) {
        if (awaitsNewerSoftware(board, row, evidence.reruns)) outdated.insert(row.run->digest);
      }
      // Any claim beats an empty board, so there only the best contributed one is a challenge.
      for (const Run* run : challengersOf(board)) {
        if (!untried.contains(run->digest) || (board.ranking.empty() && isImported(*run))) continue;
        challengers.insert(run->digest);
        if (board.ranking.empty()) break;
      }
    }
  }

  std::unordered_set<Digest> challengers;
  std::unordered_set<Digest> outdated;
};

}  // namespace

void noteUrgency(const CheckedRecords& records, std::vector<RunPlan>& plan) {
  std::unordered_map<Digest, size_t> ranks;
  for (const Cohort& cohort : cohortsOf(records.catalog())) {
    for (const Ranked& ranked : cohort.ranking) ranks.emplace(ranked.run->digest, ranked.rank);
  }
  const Reruns& reruns = records.evidence().reruns;
  for (RunPlan& one : plan) {
    if (!one.run) continue;
    one.rank = ranks[*one.run];
    // Where signers are configured, a verification that anyone could have written must not put a rerun off.
    for (const SignedCopy* copy : reruns.of(*one.run)) {
      if (!one.triedAt && (copy->signer != nullptr || !reruns.hasSigners()))
        one.triedAt = copy->verification->observedAt;
    }
  }
  const BoardNeeds needs(records, plan);
  for (RunPlan& one : plan) {
    if (!one.isReady() || (one.triedAt && !needs.outdated.contains(*one.run))) continue;
    one.urgency = needs.challengers.contains(*one.run)                       ? Urgency::claimsFirstPlace
                  : isImported(*records.catalog().find(*one.run)->as<Run>()) ? Urgency::imported
                                                                             : Urgency::contributed;
  }
}

}  // namespace ki
