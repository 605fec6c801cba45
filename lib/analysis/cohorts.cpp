#include "analysis/cohorts.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "base/wording.h"
#include "model/vocabulary.h"

namespace ki {
namespace {

/// What an interval must reach to overlap those of some runs, all of them.
class CommonReach {
 public:
  void add(const Run& run) {
    const bool bounded = run.timing && run.timing->low;
    highestLow_ = std::max(highestLow_, bounded ? *run.timing->low : HUGE_VAL);
    lowestHigh_ = std::min(lowestHigh_, bounded ? *run.timing->high : -HUGE_VAL);
  }
  bool isReachedBy(const Run& run) const {
    return run.timing && *run.timing->high >= highestLow_ && *run.timing->low <= lowestHigh_;
  }

 private:
  double highestLow_ = -HUGE_VAL;
  double lowestHigh_ = HUGE_VAL;
};

}  // namespace

OrObstacle<> eligibility(const AnyRun& run, Hindsight hindsight) {
  const Run* kernel = run.as<Run>();
  if (run.status != (kernel != nullptr ? "passed" : "valid"))
    return obstacle("has the status {}", run.status);
  if (run.withdrawn != nullptr && hindsight != Hindsight::none) return obstacle("is {}", run.withdrawn);
  if (run.standing == Standing::refuted && hindsight == Hindsight::all) return obstacle("is refuted");
  if (run.repeatsRefuted && hindsight == Hindsight::all) return obstacle("repeats a refuted claim");
  if (kernel != nullptr && !kernel->primary()) return obstacle("has no primary measurement");
  if (run.isSpoilt && hindsight >= Hindsight::errors) return obstacle("has an error that spoils its rank");
  return {};
}

std::vector<Ranked> rankRuns(std::span<const Run* const> runs, Hindsight hindsight) {
  std::vector<Ranked> ranking;
  for (const Run* run : runs) {
    if (const auto primary = run->primary(); primary && eligibility(*run, hindsight))
      ranking.push_back({run, primary->value, 0, run->measuresRate()});
  }
  std::sort(ranking.begin(), ranking.end(), [](const Ranked& a, const Ranked& b) {
    return a.value != b.value ? a.cost() < b.cost() : a.run->digest < b.run->digest;
  });
  const bool intervalsTie =
      std::ranges::all_of(ranking, [](const Ranked& ranked) { return ranked.run->source.empty(); });

  // A run ties with the members of its group that have its value, so only the lower ones need its interval.
  size_t rank = 0;
  size_t groupStart = 0;
  size_t lowerEnd = 0;
  CommonReach lower;
  for (size_t index = 0; index < ranking.size(); ++index) {
    for (; ranking[lowerEnd].cost() < ranking[index].cost(); ++lowerEnd) lower.add(*ranking[lowerEnd].run);
    const bool joins =
        index > 0 && (lowerEnd == groupStart || (intervalsTie && lower.isReachedBy(*ranking[index].run)));
    if (!joins) {
      ++rank;
      groupStart = lowerEnd = index;
      lower = {};
    }
    ranking[index].rank = rank;
  }
  return ranking;
}

std::vector<Cohort> cohortsOf(const Catalog& catalog) {
  std::unordered_map<Digest, size_t> indexes;
  std::vector<std::pair<Digest, std::vector<const Run*>>> members;
  for (const Run* run : catalog.all<Run>()) {
    if (!run->key) continue;
    const auto [entry, isNew] = indexes.try_emplace(*run->key, members.size());
    if (isNew) members.emplace_back(*run->key, std::vector<const Run*>());
    members[entry->second].second.push_back(run);
  }
  std::vector<Cohort> cohorts;
  for (const auto& [key, runs] : members) {
    Cohort cohort{key, rankRuns(runs)};
    if (!cohort.ranking.empty()) cohorts.push_back(std::move(cohort));
  }
  return cohorts;
}

std::vector<Cohort> lintedCohortsOf(const Catalog& catalog) {
  std::vector<Cohort> cohorts = cohortsOf(catalog);
  std::erase_if(cohorts, [](const Cohort& cohort) {
    return std::ranges::none_of(cohort.ranking, [](const Ranked& ranked) { return ranked.run->linted; });
  });
  return cohorts;
}

std::string formatValue(double value, std::string_view unit) {
  const auto scale = nanosecondsPer(unit);
  return scale ? formatTime(value * *scale) : fmt::format("{:.6g} {}", value, unit);
}

std::string formatValue(const Ranked& ranked) {
  return formatValue(ranked.value, ranked.run->primary().value_or(Run::Primary{}).unit);
}

}  // namespace ki
