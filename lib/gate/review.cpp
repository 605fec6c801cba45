#include "gate/review.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>
#include <unordered_set>

#include "analysis/boards.h"
#include "analysis/code.h"
#include "analysis/cohorts.h"
#include "base/number.h"
#include "base/wording.h"

namespace ki {
namespace {

Review::NamedRun namedAt(const Run& run, double nanoseconds) {
  return {run.digest, std::string(run.name.view()), formatTime(nanoseconds)};
}

Review::NamedRun namedByClaim(const AnyRun& run) {
  const auto primary = run.as<Run>() == nullptr ? std::nullopt : run.as<Run>()->primary();
  return {run.digest, std::string(run.name.view()),
          primary ? formatValue(primary->value, primary->unit) : ""};
}

std::string_view withdrawalOf(const AnyRun& run) {
  return run.withdrawn == nullptr ? "" : run.withdrawn;
}

bool standsAsBefore(const AnyRun& then, const AnyRun& now) {
  const auto stateOf = [](const AnyRun& run) {
    return std::tuple(run.standing, run.isTimeOnly, run.repeatsRefuted, run.isSpoilt,
                      run.withdrawn == nullptr);
  };
  return stateOf(then) == stateOf(now);
}

/// The verdicts on a run that start to count, and those that stop with no newer one in their place.
void addChangedVerdicts(const Reruns& before, const Reruns& after, const Digest& run,
                        std::vector<std::string>& reasons) {
  const auto digestOf = [](const SignedCopy* copy) { return copy->verification->digest; };
  const std::vector<const SignedCopy*> then = before.counting(run);
  const std::vector<const SignedCopy*> now = after.counting(run);
  for (const SignedCopy* copy : now) {
    if (std::ranges::count(then, digestOf(copy), digestOf) == 0) reasons.push_back(describeRerun(*copy));
  }
  const std::vector<const SignedCopy*> left = after.of(run);
  for (const SignedCopy* copy : then) {
    const auto kept = std::ranges::find(left, digestOf(copy), digestOf);
    if (kept != left.end() && (*kept)->signer != nullptr) continue;
    reasons.push_back(fmt::format("\"{}\" no longer counts, as {}", describeRerun(*copy),
                                  kept == left.end() ? "it is not among the records" : (*kept)->obstacle));
  }
}

Review::Move moveOf(const AnyRun& then, const AnyRun& now, const LintResult& before,
                    const LintResult& after) {
  std::vector<std::string> reasons;
  if (withdrawalOf(then) != withdrawalOf(now)) {
    reasons.push_back(now.withdrawn != nullptr ? fmt::format("it is {}", now.withdrawn)
                                               : fmt::format("it is no longer {}", then.withdrawn));
  }
  addChangedVerdicts(before.evidence.reruns, after.evidence.reruns, now.digest, reasons);
  const OrObstacle<> eligible = eligibility(now);
  if (reasons.empty() && !eligible) reasons.push_back("it " + eligible.error());
  if (reasons.empty())
    reasons.emplace_back(then.isSpoilt ? "its error is mended"
                                       : "the claim that it repeats is no longer refuted");
  return {namedByClaim(now),     describeStanding(then),
          describeStanding(now), eligibility(then).has_value(),
          eligible.has_value(),  fmt::format("{}", fmt::join(reasons, "; "))};
}

std::string describeLimits(const Workload& workload) {
  std::string text(workload.comparator.view());
  for (const auto& [label, figure] : {std::pair("absolute error", workload.maxAbsoluteError),
                                      std::pair("relative error", workload.maxRelativeError),
                                      std::pair("matched ratio", workload.requiredMatchedRatio)}) {
    if (figure) text += fmt::format(", {} {}", label, formatNumber(*figure));
  }
  return fmt::format("{} (in {})", text, workload.name);
}

/// A tolerance is new unless a published workload has it. For a published operation, that must be one of its
/// own.
std::vector<Review::Novelty> noveltiesOf(const Catalog& base, const Catalog& head) {
  std::vector<Review::Novelty> found;
  const auto addNew = [&](std::string_view kind, auto records) {
    std::erase_if(records, [&](const Record* one) { return base.find(one->digest) != nullptr; });
    for (const Record* one : records) found.push_back({kind, one->digest, std::string(one->name.view())});
    return records;
  };
  addNew("operation", head.all<Operation>(true));
  const std::vector<const Workload*> workloads = addNew("workload", head.all<Workload>(true));
  addNew("protocol", head.all<Protocol>(true));
  if (workloads.empty()) return found;
  std::set<std::pair<Digest, Digest>> known;
  for (const Workload* one : base.all<Workload>())
    known.insert({{one->operationDigest(), one->correctnessKey}, {Digest(), one->correctnessKey}});
  for (const Workload* one : workloads) {
    const bool isOfPublished = base.find(one->operationDigest()) != nullptr;
    if (known.emplace(isOfPublished ? one->operationDigest() : Digest(), one->correctnessKey).second)
      found.push_back({"tolerance", one->correctnessKey, describeLimits(*one)});
  }
  return found;
}

/// The cohorts and boards of some workloads.
struct Rankings {
  Rankings(const LintResult& result, const std::unordered_set<Digest>& workloads) {
    std::vector<const Run*> runs = result.catalog.all<Run>();
    std::erase_if(
        runs, [&](const Run* run) { return !workloads.contains(run->references[Run::kWorkload].digest); });
    for (const Run* run : runs) {
      if (run->key) cohorts[*run->key].push_back(run);
    }
    boards = boardsOf(runs, result.catalog, result.evidence.reruns, *result.evidence.gpus);
  }

  std::map<Digest, std::vector<const Run*>> cohorts;
  std::vector<Board> boards;
};

/// Whether something that was first before still is.
template <typename Entry, typename Identify>
bool keepsItsLead(const std::vector<Entry>& then, const std::vector<Entry>& now, const Identify& identify) {
  std::unordered_set<Digest> leaders;
  for (const Entry& one : then) {
    if (one.rank == 1) leaders.insert(identify(one));
  }
  return std::ranges::any_of(
      now, [&](const Entry& one) { return one.rank == 1 && leaders.contains(identify(one)); });
}

void addBoardTakeovers(const Rankings& before, const Rankings& after, Review& review) {
  std::map<Digest, std::array<const Board*, 2>> versions;
  for (const Board& board : before.boards) versions[board.key][0] = &board;
  for (const Board& board : after.boards) versions[board.key][1] = &board;
  const auto leaderOf = [](const Board* board) -> std::optional<Review::NamedRun> {
    if (board == nullptr || board->ranking.empty()) return {};
    return namedAt(*board->ranking[0].run, board->ranking[0].measuredNs());
  };
  for (const auto& [key, boards] : versions) {
    const auto [then, now] = boards;
    Review::Takeover takeover{"board", (now != nullptr ? now : then)->title(), leaderOf(then), leaderOf(now)};
    const bool isKept =
        takeover.before && takeover.after &&
        keepsItsLead(then->ranking, now->ranking, [](const BoardRow& row) { return row.code; });
    if (!isKept && (takeover.before || takeover.after)) review.firstPlaces.push_back(std::move(takeover));
  }
}

void addCohortTakeovers(const Rankings& before, const Rankings& after, Review& review) {
  for (const auto& [key, runs] : before.cohorts) {
    const auto left = after.cohorts.find(key);
    const std::vector<Ranked> then = rankRuns(runs);
    const std::vector<Ranked> now =
        left == after.cohorts.end() ? std::vector<Ranked>() : rankRuns(left->second);
    if (then.empty() ? now.empty()
                     : keepsItsLead(then, now, [](const Ranked& one) { return one.run->digest; }))
      continue;
    const auto leaderOf = [](const std::vector<Ranked>& ranking) {
      return ranking.empty() ? std::nullopt : std::optional(namedByClaim(*ranking[0].run));
    };
    review.firstPlaces.push_back({"cohort", fmt::format("{} ({})", runs[0]->workload()->name, key.brief()),
                                  leaderOf(then), leaderOf(now)});
  }
}

void addRegressions(const Board& board, const Catalog& base, const Projects& projects, Review& review) {
  struct Timed {
    const Run* run = nullptr;
    double nanoseconds = 0;
  };
  std::map<std::string, Timed> lastOfProjects;
  std::vector<Timed> added;
  for (const auto* rows : {&board.ranking, &board.unranked}) {
    for (const BoardRow& row : *rows) {
      for (const Run* run : row.runs) {
        const bool isMeasured = row.rank > 0;
        if (row.isReference || !eligibility(*run, isMeasured ? Hindsight::errors : Hindsight::all)) continue;
        const Timed timed{run, isMeasured ? row.measuredNs() : *run->primaryNs()};
        if (base.find(run->digest) == nullptr) {
          added.push_back(timed);
        } else if (Timed& last = lastOfProjects[projects.of(*run)];
                   last.run == nullptr || run->observedAt >= last.run->observedAt) {
          last = timed;
        }
      }
    }
  }
  for (const auto& [run, nanoseconds] : added) {
    const auto last = lastOfProjects.find(projects.of(*run));
    if (last == lastOfProjects.end() || last->first.empty() ||
        nanoseconds <= kBoardTie * last->second.nanoseconds)
      continue;
    review.regressions.push_back({namedAt(*run, nanoseconds),
                                  namedAt(*last->second.run, last->second.nanoseconds), last->first,
                                  board.title(), nanoseconds / last->second.nanoseconds});
  }
}

/// Adds the workloads of the runs that only `one` has, or whose trusted verifications only it has.
void addWorkloadsOnlyIn(const LintResult& one, const LintResult& other,
                        std::unordered_set<Digest>& workloads) {
  for (const Run* run : one.catalog.all<Run>()) {
    if (other.catalog.find(run->digest) == nullptr) workloads.insert(run->references[Run::kWorkload].digest);
  }
  std::unordered_set<Digest> trusted;
  for (const SignedCopy& copy : other.evidence.reruns.copies()) {
    if (copy.signer != nullptr) trusted.insert(copy.verification->digest);
  }
  for (const SignedCopy& copy : one.evidence.reruns.copies()) {
    const Run* run = copy.verification->run();
    if (copy.signer != nullptr && run != nullptr && !trusted.contains(copy.verification->digest))
      workloads.insert(run->references[Run::kWorkload].digest);
  }
}

}  // namespace

Review reviewChange(const LintResult& before, const LintResult& after) {
  Review review{.novelties = noveltiesOf(before.catalog, after.catalog)};
  // Only the workloads that a change touches are ranked, so that a small change stays cheap.
  std::unordered_set<Digest> workloads;
  addWorkloadsOnlyIn(before, after, workloads);
  addWorkloadsOnlyIn(after, before, workloads);
  const bool hasSameSigners = before.evidence.reruns.signers() == after.evidence.reruns.signers();
  for (const AnyRun* now : after.catalog.all<AnyRun>()) {
    const Record* then = before.catalog.find(now->digest);
    const bool hasMoved = then != nullptr && !standsAsBefore(*then->as<AnyRun>(), *now);
    if (hasMoved) review.standings.push_back(moveOf(*then->as<AnyRun>(), *now, before, after));
    if ((hasMoved || !hasSameSigners) && now->kind == Kind::run)
      workloads.insert(now->references[Run::kWorkload].digest);
  }
  // A run that returns to the rankings is what a reviewer must not miss.
  std::ranges::stable_sort(review.standings, std::greater(), [](const Review::Move& move) {
    return std::pair(move.isRanked && !move.wasRanked, move.isRanked != move.wasRanked);
  });
  if (workloads.empty()) return review;
  const Rankings then(before, workloads);
  const Rankings now(after, workloads);
  addBoardTakeovers(then, now, review);
  addCohortTakeovers(then, now, review);
  const Projects projects(after.catalog);
  for (const Board& board : now.boards) addRegressions(board, before.catalog, projects, review);
  return review;
}

}  // namespace ki
