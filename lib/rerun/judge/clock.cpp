#include "rerun/judge/clock.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/wording.h"
#include "model/statistics.h"

namespace ki {
namespace {

/// The margin is this time, this share of a quick empty cycle, and this share of the mean sample.
constexpr double kClockMarginNs = 1e6;
constexpr double kOverheadShare = 0.25;
constexpr double kSampleShare = 0.1;
/// A busy machine may delay the average cycle this many times as much as it delayed the empty ones.
constexpr double kDelayFactor = 3;

}  // namespace

std::optional<Outcome> findClockMismatch(const Round& round) {
  const std::vector<double>& cycles = round.observed.cyclesNs;
  if (cycles.empty() || round.observed.emptyCyclesNs.empty()) return {};
  std::vector<double> empty = round.observed.emptyCyclesNs;
  std::ranges::sort(empty);
  // The quickest of a few cycles cannot be held to the quickest of many.
  const double overhead = empty[(empty.size() - 1) * 4 / std::max<size_t>(cycles.size(), 4)];
  std::vector<double> unexplained;
  for (size_t trial = 0; trial < cycles.size(); ++trial)
    unexplained.push_back(cycles[trial] - overhead - round.claimed.samplesNs[trial]);
  std::ranges::sort(unexplained);
  // One cycle reads a whole output, and a few may meet a stall.
  unexplained.resize(std::max<size_t>(unexplained.size() * 19 / 20, 1));
  const double sample = summarizeSamples(round.claimed.samplesNs).mean;
  const double margin = kClockMarginNs + kOverheadShare * overhead + kSampleShare * sample;
  const auto mismatch = [&](std::string_view which, double found, double allowed) -> std::optional<Outcome> {
    if (found <= allowed) return {};
    return Outcome::because(Reason::clockMismatch,
                            fmt::format("the worker reports calls of {}, but on kiverify's own clock {} took "
                                        "{} longer than that explains, where {} is allowed",
                                        formatTime(sample), which, formatTime(found), formatTime(allowed)));
  };
  // Load hardly moves the quickest cycles, but only the mean shows a lie that is told now and then.
  if (auto always = mismatch("even the quickest trials", unexplained[unexplained.size() / 20], margin))
    return always;
  return mismatch("the average trial", summarizeSamples(unexplained).mean,
                  margin + kDelayFactor * (summarizeSamples(empty).mean - empty[0]));
}

}  // namespace ki
