#include <algorithm>
#include <cmath>

#include "base/wording.h"
#include "model/precision.h"
#include "rules/context.h"
#include "rules/statistics/order.h"

namespace ki {
namespace {

/// The values that a rounded figure may stand for. Both ends are NaN for one that is absent, so that no
/// comparison with it holds.
struct Rounded {
  explicit Rounded(Figure figure)
      : low(*figure - roundingSlack(*figure)), high(*figure + roundingSlack(*figure)) {}
  double low;
  double high;
};

std::optional<Disorder> findInfeasibility(const Run& run, const Timing& timing) {
  const double n = *timing.samples;
  const Rounded least(timing.minimum);
  const Rounded most(timing.maximum);
  const Rounded mean(timing.mean);
  const Rounded deviation(run.stdNs());
  const auto impossible = [&](std::string field, std::string_view what, Figure value, std::string_view side,
                              double bound) {
    return Disorder{
        std::move(field),
        fmt::format("{0} is {1} ns, but {2} samples with these figures have a {0} of at {3} {4} ns", what,
                    grouped(*value), grouped(n), side, grouped(std::round(bound)))};
  };

  const double lowestMean = least.low + (most.low - least.low) / n;
  const double highestMean = most.high - (most.high - least.high) / n;
  if (mean.high < lowestMean)
    return impossible("/spec/timing/latencyNs/mean", "mean", timing.mean, "least", lowestMean);
  if (mean.low > highestMean)
    return impossible("/spec/timing/latencyNs/mean", "mean", timing.mean, "most", highestMean);

  const double middle = (least.low + most.high) / 2;
  const double centre = timing.mean ? std::clamp(middle, mean.low, mean.high) : middle;
  const double widest = std::sqrt((most.high - centre) * (centre - least.low) * n / (n - 1));
  if (deviation.low > widest) return impossible(stdField(run), "std", run.stdNs(), "most", widest);

  const double farthest = std::fmax(most.low - mean.high, mean.low - least.high);
  const double narrowest = std::fmax((most.low - least.high) / std::sqrt(2 * n), farthest / std::sqrt(n - 1));
  if (deviation.high < narrowest) return impossible(stdField(run), "std", run.stdNs(), "least", narrowest);
  return {};
}

void checkInfeasibleStatistics(Context& context) {
  constexpr double kMostSamples = 2147483647;
  for (const Run* run : context.linted<Run>()) {
    const Timing timing = run->timing.value_or(Timing{});
    if (*timing.samples > kMostSamples) {
      context.checked();
      context.report(*run, "/spec/timing/samples",
                     fmt::format("{} samples are over the 2,147,483,647 that the registry can store",
                                 grouped(*timing.samples)),
                     "give the number of timed calls");
      continue;
    }
    const int figures =
        (timing.minimum ? 1 : 0) + (timing.maximum ? 1 : 0) + (timing.mean ? 1 : 0) + (run->stdNs() ? 1 : 0);
    if (!context.canCheck(*timing.samples > 1 && figures >= 3 && findDisorder(*run).empty())) continue;
    if (auto fault = findInfeasibility(*run, timing)) {
      context.report(*run, fault->field, std::move(fault->message),
                     "compute every figure from the same samples, in one unit, and give the std of the "
                     "samples, not of their mean");
    }
  }
}

}  // namespace

extern const Rule kInfeasibleStatistics = {
    "infeasible-statistics",
    Severity::error,
    "No samples can give these statistics",
    "With n > 1 and r = maximum − minimum, the mean lies in [minimum + r/n, maximum − r/n]. The std is at "
    "most √((maximum − mean)(mean − minimum)·n/(n − 1)), and at least both r/√(2n) and the distance from the "
    "mean to the farther extreme over √(n − 1). Sources round, so each figure may move in the record's "
    "favour by half a unit of its last non-zero digit, counting at least three digits: 1600000 by 5000, and "
    "134736 by 0.5. A count over 2^31 − 1 is reported too. A run that is out of order is left to "
    "statistic-order.",
    "100 samples from 1570000 to 1660000 ns, with a std of 900000 ns.",
    checkInfeasibleStatistics};

}  // namespace ki
