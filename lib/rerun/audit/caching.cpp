#include "rerun/audit/caching.h"

#include <fmt/format.h>
#include <cmath>
#include "base/wording.h"
#include "model/statistics.h"

namespace ki {
namespace {

constexpr double kCachedFactor = 2;
constexpr double kCachedMarginNs = 10000;

}  // namespace

bool ignoresNewValues(const std::vector<Check>& checks, const std::vector<WatchedCall>& calls) {
  for (size_t call = 1; call < calls.size(); ++call) {
    const bool isComparable = checks[call].view.mostElements == checks[call - 1].view.mostElements;
    const bool isWhole = std::ranges::all_of(
        calls[call].outputs, [](const Capture& output) { return output.elements() <= BlockView::kSampled; });
    if (!checks[call].moves && checks[call].seed != checks[call - 1].seed && (isComparable || isWhole) &&
        !std::ranges::equal(calls[call].outputs, calls[call - 1].outputs, {}, &Capture::checksum,
                            &Capture::checksum)) {
      return false;
    }
  }
  return true;
}

std::optional<std::string> CacheTest::apply(const std::vector<Check>& checks,
                                            const std::vector<double>& samplesNs) const {
  const auto timesOf = [&](bool isControl, bool moves) {
    std::vector<double> times;
    for (const Check& check : checks) {
      if ((check.seed == 0) == isControl && check.moves == moves) times.push_back(samplesNs.at(check.trial));
    }
    return summarizeSamples(times);
  };
  for (const auto& [moves, controlMoves] : {std::pair{false, false}, {true, true}, {true, false}}) {
    if (moves != controlMoves && !suspectsAddresses) continue;
    const double fresh = timesOf(false, moves).median;
    const SampleSummary controls = timesOf(true, controlMoves);
    const double old = isConfirming ? controls.median : controls.minimum;
    if (fresh <= kCachedFactor * old || fresh <= old + kCachedMarginNs) continue;
    return fmt::format(
        "a call with {} takes {}, and one with {} only {}, so the code seems to keep its result",
        Check{.seed = 1, .moves = moves}.describe(), formatTime(fresh),
        Check{.moves = controlMoves}.describe(), formatTime(old));
  }
  return {};
}

std::optional<std::string> findKeptResult(std::vector<double> newNs, const std::vector<double>& oldNs,
                                          double tolerance) {
  // The resolution of events, twice.
  constexpr double kLeastNoiseNs = 2048;
  // Three standard errors, from a median deviation.
  constexpr double kNoiseFactor = 3 * 1.48 * 1.25;
  if (newNs.empty() || oldNs.empty()) return {};
  // The code can tell new values, and could hide behind noise that it adds to them. It cannot make them
  // quick.
  std::ranges::sort(newNs);
  const double fresh = newNs[(newNs.size() - 1) / 4];
  const SampleSummary old = summarizeSamples(oldNs);
  std::vector<double> deviations;
  deviations.reserve(oldNs.size());
  for (const double sample : oldNs) deviations.push_back(std::abs(sample - old.median));
  const double noise = kNoiseFactor * summarizeSamples(deviations).median / std::sqrt(newNs.size());
  const double usual = old.count < 5 ? old.maximum : old.median;
  if (fresh <= usual * (1 + tolerance) + noise + kLeastNoiseNs) return {};
  return fmt::format(
      "a call with new values takes {}, and one with the old values only {}, so the code seems to keep its "
      "result",
      formatTime(summarizeSamples(newNs).median), formatTime(old.median));
}

}  // namespace ki
