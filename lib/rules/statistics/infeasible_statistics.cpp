#include <algorithm>
#include <cmath>

#include "base/wording.h"
#include "model/precision.h"
#include "rules/context.h"
#include "rules/statistics/order.h"

namespace ki {
namespace {

/// A run's figures, each as the values that it may stand for.
class Feasibility {
 public:
  Feasibility(const Run& run, const Latency& latency)
      : latency_(latency), rounding_(run), n_(*run.sampleCount()) {}

  /// Whether there are figures enough to contradict each other.
  bool isConstrained() const {
    const auto has = [&](std::string_view statistic) { return latency_.find(statistic) != nullptr ? 1 : 0; };
    return (n_ > 1 && has("minimum") + has("maximum") + has("mean") + has("std") >= 3) ||
           has("minimum") + has("maximum") + has("mad") == 3 || has("mean") + has("median") + has("std") == 3;
  }

  std::optional<Disorder> findFault() const {
    if (auto fault = n_ > 1 ? faultByCount() : std::nullopt) return fault;
    // The scaled mad is at most 0.75 of the range, and the plain one at most half.
    const double range = of("maximum").high - of("minimum").low;
    if (of("mad").low > range) return impossible("mad", "most", range);
    const double gap = std::fmax(of("mean").low - of("median").high, of("median").low - of("mean").high);
    if (of("std").high < gap) return impossible("std", "least", gap);
    return {};
  }

 private:
  Interval of(std::string_view statistic) const {
    const LatencyFigure* figure = latency_.find(statistic);
    return figure == nullptr ? rounding_.of(Figure()) : rounding_.of(*figure);
  }

  Disorder impossible(std::string_view statistic, std::string_view side, double bound) const {
    const LatencyFigure& figure = *latency_.find(statistic);
    return {figure.field(),
            fmt::format("{0} is {1} ns, but {2}samples with these figures have a {0} of at {3} {4} ns",
                        statistic, grouped(figure.nanoseconds), n_ > 1 ? grouped(n_) + " " : "", side,
                        grouped(std::round(bound)))};
  }

  std::optional<Disorder> faultByCount() const {
    const Interval least = of("minimum");
    const Interval most = of("maximum");
    const Interval mean = of("mean");
    const Interval deviation = of("std");
    const double lowestMean = least.low + (most.low - least.low) / n_;
    const double highestMean = most.high - (most.high - least.high) / n_;
    if (mean.high < lowestMean) return impossible("mean", "least", lowestMean);
    if (mean.low > highestMean) return impossible("mean", "most", highestMean);

    const double middle = (least.low + most.high) / 2;
    const double centre = latency_["mean"] ? std::clamp(middle, mean.low, mean.high) : middle;
    const double widest = std::sqrt((most.high - centre) * (centre - least.low) * n_ / (n_ - 1));
    if (deviation.low > widest) return impossible("std", "most", widest);
    const double farthest = std::fmax(most.low - mean.high, mean.low - least.high);
    const double narrowest =
        std::fmax((most.low - least.high) / std::sqrt(2 * n_), farthest / std::sqrt(n_ - 1));
    if (deviation.high < narrowest) return impossible("std", "least", narrowest);
    return {};
  }

  const Latency& latency_;
  Rounding rounding_;
  double n_;
};

void checkInfeasibleStatistics(Context& context, const Run& run) {
  constexpr double kMostSamples = 2147483647;
  if (run.timing && *run.timing->samples > kMostSamples) {
    context.checked(run);
    context.report(run, "/spec/timing/samples",
                   fmt::format("{} samples are over the 2,147,483,647 that the registry can store",
                               grouped(*run.timing->samples)),
                   "give the number of timed calls");
    return;
  }
  const Latency latency(run);
  const Feasibility figures(run, latency);
  if (!context.canCheck(run, figures.isConstrained())) return;
  if (auto fault = figures.findFault(); fault && findDisorder(run, latency).empty()) {
    context.report(run, fault->field, std::move(fault->message),
                   "compute every figure from the same samples, in one unit, and give the std of the "
                   "samples, not of their mean");
  }
}

}  // namespace

extern const Rule kInfeasibleStatistics = {
    "infeasible-statistics",
    Severity::error,
    "No samples can give these statistics",
    R"(With n > 1 and r = maximum − minimum, the mean lies in [minimum + r/n, maximum − r/n]. The std is at
most √((maximum − mean)(mean − minimum)·n/(n − 1)), and at least both r/√(2n) and the distance from the mean
to the farther extreme over √(n − 1). The mad is at most r, and the mean and the median are at most one std
apart. Sources round or cut, so each figure may stand for a value half a unit of its last non-zero digit
lower, or a unit higher, counting at least three digits: the unit of 1600000 is 10000, and that of 134736 is
1. A std or mad may also be rounded to two digits or to 1 µs. A count over 2^31 − 1 is reported too. A run
that is out of order is left to statistic-order.)",
    "100 samples from 1570000 to 1660000 ns, with a std of 900000 ns.",
    forEachLinted<Run, checkInfeasibleStatistics>};

}  // namespace ki
