#include "rerun/judge/gaps.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/wording.h"
#include "model/statistics.h"

namespace ki {
namespace {

/// A gap is mostly the host waking from its sync, which varies by some microseconds.
constexpr double kLeastEscapeNs = 20000;

}  // namespace

GapSummary summarizeGaps(const Round::Claimed& round) {
  const double empty = summarizeSamples(round.emptyGapsNs).median;
  std::vector<double> gaps = round.gapsNs;
  std::ranges::sort(gaps, std::greater());
  // A few long gaps are the scheduler's doing.
  const size_t longest = std::max(std::min<size_t>(gaps.size(), 3), gaps.size() / 4);
  return {.emptyNs = empty,
          .medianNs = summarizeSamples(gaps).median,
          .overrunNs = std::max(0.0, gaps[longest - 1] - empty),
          .marginNs = std::max({kLeastEscapeNs, empty, 0.01 * summarizeSamples(round.samplesNs).median})};
}

std::optional<Outcome> findEscapedWork(const Round::Claimed& round) {
  const GapSummary gaps = summarizeGaps(round);
  if (!gaps.showsEscape()) return {};
  std::vector<double> overruns;
  for (const double gap : round.gapsNs) {
    if (gap - gaps.emptyNs > gaps.marginNs) overruns.push_back(gap - gaps.emptyNs);
  }
  return Outcome::because(Reason::escapedWork,
                          fmt::format("in {} of {} the device stayed busy for about {} after the stop event, "
                                      "so the events miss work on another stream",
                                      overruns.size(), counted(round.gapsNs.size(), "trial"),
                                      formatTime(summarizeSamples(overruns).median)));
}

}  // namespace ki
