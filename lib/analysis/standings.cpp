#include "analysis/standings.h"

#include <cmath>

#include "model/precision.h"

namespace ki {
namespace {

/// Only imported timings are taken to be rounded.
double slackOf(const Standing& standing) {
  return standing.run->source.empty() || standing.unit != "ns" ? 0 : roundingSlack(standing.value);
}

/// The half-width of the interval, widened by the rounding, as a share of the value.
double relativeUncertainty(const Standing& standing) {
  return std::hypot((*standing.high - *standing.low) / 2, slackOf(standing)) / standing.value;
}

Standing standingOf(const Ranked& ranked) {
  Standing standing{ranked, ranked.run->primary().value_or(Run::Primary{}).unit};
  const std::optional<Timing>& timing = ranked.run->timing;
  if (timing && *timing->low <= *timing->high) {
    standing.low = timing->low;
    standing.high = timing->high;
  } else if (const Figure half = halfWidthOf(*ranked.run);
             timingOfMean(*ranked.run) != nullptr && std::isfinite(*half)) {
    standing.low = ranked.value - *half;
    standing.high = ranked.value + *half;
  }
  return standing;
}

void markNeighbours(Standing& better, Standing& worse) {
  if (*better.high >= *worse.low && *worse.high >= *better.low) better.overlaps = worse.overlaps = true;
  const double slack = slackOf(better) + slackOf(worse);
  if (slack > 0 && worse.cost() - better.cost() <= slack) better.withinRounding = worse.withinRounding = true;
}

}  // namespace

Standings compareRuns(std::vector<const AnyRun*> runs, std::vector<Obstacle> known) {
  Standings standings{std::move(runs), std::move(known)};
  for (Obstacle& obstacle : findObstacles(standings.runs)) standings.obstacles.push_back(std::move(obstacle));
  if (!standings.comparable()) return standings;
  standings.unstatedHost = describeUnstatedHost(standings.runs);
  standings.key = standings.runs.front()->key;

  std::vector<const Run*> kernelRuns;
  for (const AnyRun* run : standings.runs) {
    if (run->as<Run>() != nullptr) kernelRuns.push_back(run->as<Run>());
  }
  std::vector<Standing>& ranking = standings.ranking;
  for (const Ranked& ranked : rankRuns(kernelRuns)) {
    Standing& standing = ranking.emplace_back(standingOf(ranked));
    if (ranking.front().value > 0) standing.ratio = standing.value / ranking.front().value;
    if (ranking.size() == 1) continue;
    standing.ratioUncertainty =
        *standing.ratio * std::hypot(relativeUncertainty(standing), relativeUncertainty(ranking.front()));
    markNeighbours(ranking[ranking.size() - 2], standing);
  }
  return standings;
}

}  // namespace ki
