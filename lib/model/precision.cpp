#include "model/precision.h"

#include <algorithm>
#include <cmath>

#include "base/number.h"
#include "model/vocabulary.h"

namespace ki {

double roundingSlack(double nanoseconds) {
  // A figure converted from milliseconds can miss a whole number by its last bit.
  const double whole = std::round(std::abs(nanoseconds));
  if (!isSafeInteger(whole) || std::abs(std::abs(nanoseconds) - whole) > whole * 1e-15) return 0.5;
  double unit = 1;
  for (auto digits = static_cast<int64_t>(whole); digits >= 1000 && digits % 10 == 0; digits /= 10)
    unit *= 10;
  return unit / 2;
}

Rounding::Rounding(const Run& run) {
  if (!run.timing) return;
  const Timing& timing = *run.timing;
  for (const double grid : {100.0, 1000.0, 10000.0}) {
    for (const Figure figure : {timing.mean, timing.median, timing.minimum, timing.maximum, timing.p05,
                                timing.p95, timing.low, timing.high, timing.mad}) {
      if (figure && std::fmod(*figure, grid) != 0) return;
    }
    if (*timing.mean.orElse(timing.median) >= (grid > 1000 ? 100 : 10) * grid) grid_ = grid;
  }
}

Interval Rounding::of(Figure figure) const {
  const bool onGrid = std::abs(std::remainder(*figure, grid_)) < 1e-6;
  const double unit = std::max(2 * roundingSlack(*figure), onGrid ? grid_ : 1);
  return {*figure - unit / 2, *figure + unit};
}

Interval Rounding::of(const LatencyFigure& figure) const {
  const double value = figure.nanoseconds;
  const Interval range = of(value);
  if (figure.statistic != "std" && figure.statistic != "mad") return range;
  const double coarsest = std::max(value / 10, 1000.0);
  double unit = 1;
  while (10 * unit <= coarsest && std::abs(std::remainder(value, 10 * unit)) < 1e-6) unit *= 10;
  return {std::min(range.low, value - unit / 2), std::max(range.high, value + unit / 2)};
}

bool Rounding::agree(double first, double second) const {
  const auto shortens = [&](double shortened, double exact) {
    const Interval range = of(shortened);
    return exact >= range.low && exact < range.high - 1e-6;
  };
  return std::abs(first - second) <= 1 || shortens(first, second) || shortens(second, first);
}

const Timing* timingOfMean(const Run& run) {
  const bool byMean = run.timing && run.timing->mean &&
                      (canonicalStatistic(run.timing->statistic) == "mean" || !run.timing->median);
  return byMean && canonicalStatistic(run.timing->statistic) != "median" ? &*run.timing : nullptr;
}

Figure halfWidthOf(const Run& run) {
  return run.timing ? halfWidth95(*run.stdNs(), *run.sampleCount()) : Figure();
}

bool hasImpreciseMean(const Run& run) {
  const Timing* timing = timingOfMean(run);
  return timing != nullptr && *halfWidthOf(run) > 0.1 * *timing->mean;
}

}  // namespace ki
