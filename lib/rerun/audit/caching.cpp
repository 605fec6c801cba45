#include "rerun/audit/caching.h"

#include <fmt/format.h>
#include "base/wording.h"
#include "model/statistics.h"

namespace ki {
namespace {

constexpr double kCachedFactor = 2;
constexpr double kCachedMarginNs = 10000;

}  // namespace

bool ignoresNewValues(const std::vector<Check>& checks, const std::vector<WatchedCall>& calls) {
  for (size_t call = 1; call < calls.size(); ++call) {
    const bool isComparable = checks[call].view.mostBytes == checks[call - 1].view.mostBytes;
    const bool isWhole = std::ranges::all_of(
        calls[call].outputs, [](const Capture& output) { return output.bytes <= BlockView::kSampledBytes; });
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

}  // namespace ki
