#include <algorithm>
#include <array>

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

/// Student's t at 97.5%: a table for few degrees of freedom, then its Cornish-Fisher series.
double studentT(double freedom) {
  constexpr std::array kFirst = {12.706205, 4.302653, 3.182446, 2.776445,
                                 2.570582,  2.446912, 2.364624, 2.306004};
  if (freedom <= kFirst.size()) return kFirst[static_cast<size_t>(freedom) - 1];
  return 1.959964 + (2.372272 + (2.822499 + (2.555850 + 1.589534 / freedom) / freedom) / freedom) / freedom;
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
  const double t = studentT(n - 1);
  return gives(t * error) || gives(std::round(t * 1000) / 1000 * error) ? "Student's t was used for 1.96"
                                                                        : "";
}

void checkCiMismatch(Context& context) {
  for (const Run* run : context.linted<Run>()) {
    const Timing* timing = timingOfMean(*run);
    const Figure half = halfWidthOf(*run);
    if (!context.canCheck(timing != nullptr && timing->low && half)) continue;
    if (lowFits(*timing, *half) && highFits(*timing, *half)) continue;

    const double below = *timing->mean - *timing->low;
    const double above = *timing->high - *timing->mean;
    const std::string claimed = below == above ? fmt::format("±{}", grouped(above))
                                               : fmt::format("−{}/+{}", grouped(below), grouped(above));
    const std::string_view slip = likelySlip(*timing, *run->stdNs());
    context.report(
        *run, kIntervalField,
        fmt::format("confidence95 is {} ns, but 1.96·{}/√{} is {} ns{}{}", claimed, grouped(*run->stdNs()),
                    grouped(*timing->samples), grouped(std::round(*half)),
                    slip.empty() ? "" : "; it looks as if ", slip),
        fmt::format("write [{}, {}], or correct the std or the sample count",
                    formatNumber(std::round(std::max(*timing->mean - *half, timing->minimum.orElse(0)))),
                    formatNumber(std::round(*timing->mean + *half))));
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
    checkCiMismatch};

}  // namespace ki
