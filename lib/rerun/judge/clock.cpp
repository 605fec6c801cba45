#include "rerun/judge/clock.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/wording.h"
#include "model/statistics.h"

namespace ki {
namespace {

/// The margin is this time, this share of an empty cycle, and this share of the sample.
constexpr double kClockMarginNs = 1.25e6;
constexpr double kOverheadShare = 0.5;
constexpr double kSampleShare = 0.1;
/// On a busy machine a quarter of the cycles can each wait this long for a core.
constexpr double kSchedulerNs = 20e6;

}  // namespace

std::optional<Outcome> findClockMismatch(const Round& round) {
  const auto& [cycles, empty] = std::tie(round.observed.cyclesNs, round.observed.emptyCyclesNs);
  if (cycles.empty() || empty.empty()) return {};
  const double overhead = summarizeSamples(empty).median;
  std::vector<double> unexplained;
  for (size_t trial = 0; trial < cycles.size(); ++trial)
    unexplained.push_back(cycles[trial] - overhead - round.claimed.samplesNs[trial]);
  std::ranges::sort(unexplained);
  const double sample = summarizeSamples(round.claimed.samplesNs).median;
  const double margin = kClockMarginNs + kOverheadShare * overhead + kSampleShare * sample;
  const size_t last = unexplained.size() - 1;
  // Of a few trials, any but the quickest may have been disturbed.
  const bool isFew = unexplained.size() < 10;
  for (const auto& [index, allowed] :
       {std::pair{isFew ? 0 : last / 2, margin}, {isFew ? 0 : 3 * last / 4, 2 * margin + kSchedulerNs}}) {
    if (unexplained[index] <= allowed) continue;
    return Outcome::because(
        Reason::clockMismatch,
        fmt::format("the worker reports calls of {}, but on kiverify's own clock {} of {} took at least {} "
                    "longer than it says, where {} is allowed",
                    formatTime(sample), unexplained.size() - index, counted(unexplained.size(), "trial"),
                    formatTime(unexplained[index]), formatTime(allowed)));
  }
  return {};
}

}  // namespace ki
