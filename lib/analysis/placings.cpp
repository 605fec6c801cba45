#include "analysis/placings.h"

#include <cmath>

#include "model/precision.h"

namespace ki {
namespace {

/// Only imported timings are taken to be rounded.
double slackOf(const Placing& placing) {
  return placing.run->source.empty() || placing.unit != "ns" ? 0 : roundingSlack(placing.value);
}

/// The half-width of the interval, widened by the rounding, as a share of the value.
double relativeUncertainty(const Placing& placing) {
  return std::hypot((*placing.high - *placing.low) / 2, slackOf(placing)) / placing.value;
}

void markNeighbours(Placing& better, Placing& worse) {
  if (*better.high >= *worse.low && *worse.high >= *better.low) better.overlaps = worse.overlaps = true;
  const double slack = slackOf(better) + slackOf(worse);
  if (slack > 0 && worse.cost() - better.cost() <= slack) better.withinRounding = worse.withinRounding = true;
}

}  // namespace

Placing placingOf(const Ranked& ranked) {
  Placing placing{ranked, ranked.run->primary().value_or(Run::Primary{}).unit};
  const std::optional<Timing>& timing = ranked.run->timing;
  if (timing && *timing->low <= *timing->high) {
    placing.low = timing->low;
    placing.high = timing->high;
  } else if (const Figure half = halfWidthOf(*ranked.run);
             timingOfMean(*ranked.run) != nullptr && std::isfinite(*half)) {
    placing.low = ranked.value - *half;
    placing.high = ranked.value + *half;
    placing.isDerived = true;
  }
  return placing;
}

Placings compareRuns(std::vector<const AnyRun*> runs, std::vector<Obstacle> known) {
  Placings placings{std::move(runs), std::move(known)};
  for (Obstacle& found : findObstacles(placings.runs)) {
    if (found.spoilt == nullptr ||
        std::ranges::count(placings.obstacles, found.spoilt, &Obstacle::spoilt) == 0)
      placings.obstacles.push_back(std::move(found));
  }
  if (!placings.comparable()) return placings;
  placings.unstatedHost = describeUnstatedHost(placings.runs);
  placings.key = placings.runs.front()->key;

  std::vector<const Run*> kernelRuns;
  for (const AnyRun* run : placings.runs) {
    if (run->as<Run>() != nullptr) kernelRuns.push_back(run->as<Run>());
  }
  std::vector<Placing>& ranking = placings.ranking;
  for (const Ranked& ranked : rankRuns(kernelRuns)) {
    Placing& placing = ranking.emplace_back(placingOf(ranked));
    if (ranking.front().value > 0) placing.ratio = placing.value / ranking.front().value;
    if (ranking.size() == 1) continue;
    placing.ratioUncertainty =
        *placing.ratio * std::hypot(relativeUncertainty(placing), relativeUncertainty(ranking.front()));
    markNeighbours(ranking[ranking.size() - 2], placing);
  }
  return placings;
}

}  // namespace ki
