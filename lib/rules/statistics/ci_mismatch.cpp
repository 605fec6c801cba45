#include <algorithm>

#include "base/number.h"
#include "base/wording.h"
#include "rules/context.h"
#include "rules/statistics/interval.h"

namespace ki {
namespace {

/// Whether an end is within 1 ns of mean ∓ half, or of that clamped to the samples' range.
bool lowFits(const Timing& timing, double half) {
  const double end = *timing.mean - half;
  return std::abs(*timing.low - end) <= 1 ||
         std::abs(*timing.low - std::max(end, timing.minimum.orElse(0))) <= 1;
}

bool highFits(const Timing& timing, double half) {
  const double end = *timing.mean + half;
  return std::abs(*timing.high - end) <= 1 ||
         std::abs(*timing.high - std::min(end, timing.maximum.orElse(end))) <= 1;
}

/// The usual slip that gives this interval, if one does.
std::string_view likelySlip(const Timing& timing, double deviation) {
  const double n = *timing.samples;
  const double error = deviation / std::sqrt(n);
  const auto gives = [&](double half) { return lowFits(timing, half) && highFits(timing, half); };
  if (gives(kZ95 * deviation)) return "√n was left out";
  if (gives(deviation)) return "it is mean ± std";
  if (gives(error)) return "1.96 was left out";
  if (gives(2 * error)) return "2 was used for 1.96";
  if (gives(1.959964 * error)) return "1.959964 was used for 1.96";
  if (n < 2) return "";
  if (gives(kZ95 * deviation / std::sqrt(n - 1)))
    return "Bessel's correction was applied, dividing by √(n−1)";
  const double t = studentT(n - 1, 0.025);
  return gives(t * error) || gives(std::round(t * 1000) / 1000 * error) ? "Student's t was used for 1.96"
                                                                        : "";
}

Interval wholeInterval(const Run& run) {
  const Timing& timing = *run.timing;
  const auto [low, high] = interval95(*timing.mean, *run.stdNs(), *timing.samples, timing.minimum.orElse(0));
  return {std::round(low), std::round(high)};
}

void addIntervalFix(const Catalog& catalog, const Occurrence& at, std::vector<Edit>& fix) {
  const Run& run = *at.record->as<Run>();
  const auto [low, high] = wholeInterval(run);
  const auto place = [&](std::string_view end) {
    return catalog.placeOf(at.origin, fmt::format("{}{}", kIntervalField, end));
  };
  if (*run.stdNs() < 0 || low > high || !isSafeInteger(low) || !isSafeInteger(high))
    return fix.push_back({place(""), "", "its mean, minimum and std give no interval"});
  if (low != *run.timing->low) fix.push_back({place("/0"), formatNumber(low)});
  if (high != *run.timing->high) fix.push_back({place("/1"), formatNumber(high)});
}

void checkCiMismatch(Context& context) {
  std::unordered_map<const Record*, size_t> findingOf;
  for (const Run* run : context.linted<Run>()) {
    const Timing* timing = timingOfMean(*run);
    const Figure half = halfWidthOf(*run);
    if (!context.canCheck(timing != nullptr && timing->low && half)) continue;
    if (lowFits(*timing, *half) && highFits(*timing, *half)) continue;

    const double below = *timing->mean - *timing->low;
    const double above = *timing->high - *timing->mean;
    const std::string claimed = below == above ? fmt::format("±{}", grouped(above))
                                               : fmt::format("−{}/+{}", grouped(below), grouped(above));
    const Interval right = wholeInterval(*run);
    const std::string_view slip = likelySlip(*timing, *run->stdNs());
    context.report(*run, kIntervalField,
                   fmt::format("confidence95 is {} ns, but 1.96·{}/√{} is {} ns{}{}", claimed,
                               grouped(*run->stdNs()), grouped(*timing->samples), grouped(std::round(*half)),
                               slip.empty() ? "" : "; it looks as if ", slip),
                   fmt::format("write [{}, {}], or correct the std or the sample count",
                               formatNumber(right.low), formatNumber(right.high)));
    findingOf.emplace(run, context.findings().size() - 1);
  }
  if (findingOf.empty()) return;
  for (const Occurrence& at : context.contents().occurrences) {
    const auto found = findingOf.find(at.record);
    if (found != findingOf.end() && context.catalog().isAuthored(at))
      addIntervalFix(context.catalog(), at, context.findings()[found->second].fix);
  }
}

}  // namespace

extern const Rule kCiMismatch = {
    "ci-mismatch",
    Severity::error,
    "confidence95 is not mean ± 1.96·std/√n",
    "Intervals decide ties, so one that is too narrow or too wide changes ranks. Where the primary statistic "
    "is the mean, each end "
    "must be within 1 ns of mean ∓ 1.96·std/√n, or of that value clamped to the minimum (else 0) or the "
    "maximum. The factor is "
    "1.96 exactly, with no Bessel or Student correction, because that is how published records were "
    "computed.",
    "mean 1600000, std 14400, 100 samples and confidence95 [1571776, 1628224]: √n was left out.",
    checkCiMismatch,
    {.verifies = RuleTraits::Verifies::intervals, .fixes = true}};

}  // namespace ki
