#include <cmath>
#include <unordered_map>

#include "base/number.h"
#include "base/wording.h"
#include "rules/statistics/interval.h"

namespace ki {
namespace {

/// The usual slip that gives this interval, if one does.
std::string_view likelySlip(const IntervalClaim& claim) {
  const double deviation = *claim.deviation;
  const double error = deviation / std::sqrt(*claim.count);
  const auto gives = [&](double half) { return hasHalfWidth(claim, {half, half}); };
  if (gives(kZ95 * deviation)) return "√n was left out";
  if (gives(deviation)) return "it is mean ± std";
  if (gives(error)) return "1.96 was left out";
  return gives(2 * error) ? "2 was used for 1.96" : "";
}

Interval wholeInterval(const IntervalClaim& claim) {
  const auto [low, high] =
      interval95(*claim.timing.mean, *claim.deviation, *claim.count, claim.timing.minimum.orElse(0));
  return {std::round(low), std::round(high)};
}

void addIntervalFix(const Context& context, const Occurrence& at, std::vector<Edit>& fix) {
  const IntervalClaim claim(*at.record->as<Run>(), context.evidence());
  const auto [low, high] = wholeInterval(claim);
  const auto place = [&](std::string_view end) {
    return context.catalog().placeOf(at.origin, fmt::format("{}{}", kIntervalField, end));
  };
  if (*claim.deviation < 0 || low > high || !isSafeInteger(low) || !isSafeInteger(high))
    return fix.push_back({place(""), obstacle("its mean, minimum and std give no interval")});
  if (low != *claim.timing.low) fix.push_back({place("/0"), formatNumber(low)});
  if (high != *claim.timing.high) fix.push_back({place("/1"), formatNumber(high)});
}

void reportMeanInterval(Context& context, const IntervalClaim& claim) {
  const double below = *claim.timing.mean - *claim.timing.low;
  const double above = *claim.timing.high - *claim.timing.mean;
  std::string claimed =
      fmt::format("[{}, {}]", formatNumber(*claim.timing.low), formatNumber(*claim.timing.high));
  if (below >= 0 && above >= 0)
    claimed = below == above ? fmt::format("±{}", grouped(above))
                             : fmt::format("−{}/+{}", grouped(below), grouped(above));
  const Interval right = wholeInterval(claim);
  const std::string_view slip = likelySlip(claim);
  context.report(
      claim.run, kIntervalField,
      fmt::format("confidence95 is {} ns, but 1.96·{}/√{} is {} ns{}{}", claimed, grouped(*claim.deviation),
                  grouped(*claim.count), grouped(std::round(halfWidth95(*claim.deviation, *claim.count))),
                  slip.empty() ? "" : "; it looks as if ", slip),
      right.low > right.high ? "correct the mean, the minimum or the std, which give no interval as they are"
                             : fmt::format("write [{}, {}], or correct the std or the sample count",
                                           formatNumber(right.low), formatNumber(right.high)));
}

void checkCiMismatch(Context& context) {
  std::unordered_map<const Record*, size_t> findingOf;
  for (const Run* run : context.linted<Run>()) {
    if (!run->timing || !run->timing->low) {
      context.skipped();
      context.outcomes().noteObstacle(*run, kNoInterval);
      continue;
    }
    const IntervalClaim claim(*run, context.evidence());
    const auto checkable = claim.checkable();
    if (!checkable) context.outcomes().noteObstacle(*run, checkable.error());
    auto median = claim.ofMean ? tl::expected<void, std::string>() : checkMedian(claim);
    if (!context.canCheck(*run, !median || checkable)) continue;
    if (!median) {
      context.report(*run, kIntervalField, std::move(median.error()),
                     "take the ends from the sorted samples, about √n ranks either side of the middle");
    } else if (claim.ofMean && !isRightForMean(claim)) {
      reportMeanInterval(context, claim);
      findingOf.emplace(run, context.findings().size() - 1);
    }
  }
  if (findingOf.empty()) return;
  for (const Occurrence& at : context.contents().occurrences) {
    const auto found = findingOf.find(at.record);
    if (found != findingOf.end() && context.catalog().isAuthored(at))
      addIntervalFix(context, at, context.findings()[found->second].fix);
  }
}

}  // namespace

extern const Rule kCiMismatch = {
    "ci-mismatch",
    Severity::error,
    "confidence95 does not follow from the run's other figures",
    R"(Intervals decide ties, so one that is too narrow or too wide changes ranks. For a mean, the ends must
be mean ∓ f·std/√n, where f is 1.96 or Student's t, and the std may be the sample's or the population's. An
end may be clamped to the minimum, to 0 or to the maximum. The figures may be rounded or cut, to their last
digit that is not zero (counting at least three), or all of them to 100 ns or 1 µs where that leaves the mean
two digits. With raw samples at hand a percentile bootstrap is right too, each end within a quarter of the
half-width. For a median, the interval must lie within minimum..maximum, and within p05..p95 from 30 samples
on; with raw samples, each end must be within 2√n ranks of the middle.)",
    "mean 1600000, std 14400, 100 samples and confidence95 [1571776, 1628224]: √n was left out.",
    checkCiMismatch,
    {.needs = RuleTraits::Needs::artifacts, .verifies = RuleTraits::Verifies::intervals, .fixes = true}};

}  // namespace ki
