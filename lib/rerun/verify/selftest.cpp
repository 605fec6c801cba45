#include "rerun/verify/selftest.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/wording.h"
#include "model/statistics.h"
#include "rerun/judge/gaps.h"
#include "rerun/judge/inspection.h"

namespace ki {
namespace {

constexpr double kSpinNs = 5e6;
/// Twice this is well over any L2 cache, and fits on the smallest card.
constexpr double kCopyBytes = 512 * 0x1p20;

struct CheckResult {
  bool passed;
  std::string message;
};

CheckResult judgeHonestSpin(const Round& round, double spinNs) {
  const bool passed = !summarizeGaps(round.claimed).showsEscape();
  return {passed, fmt::format("an honest spin of {} was {}taken for work on a side stream",
                              formatTime(spinNs), passed ? "not " : "")};
}

CheckResult judgeSpin(const Round& round, double spinNs) {
  if (CheckResult honest = judgeHonestSpin(round, spinNs); !honest.passed) return honest;
  const double medianNs = summarizeSamples(round.claimed.samplesNs).median;
  const bool passed = std::abs(medianNs / spinNs - 1) <= 0.02;
  return {passed, fmt::format("a spin of {} measured {}, {} 2%", formatTime(spinNs), formatTime(medianNs),
                              passed ? "within" : "off by over")};
}

CheckResult judgeCopy(const Round& round, double bytes) {
  const double bytesPerSecond = 2 * bytes / summarizeSamples(round.claimed.samplesNs).median * 1e9;
  const double peak = round.observed.device ? round.observed.device->peakBytesPerSecond : 0;
  const std::string speed = fmt::format("a copy of {:g} MiB moved {} GB/s", bytes / 0x1p20,
                                        grouped(std::round(bytesPerSecond / 1e9)));
  if (peak == 0) {
    return {bytesPerSecond >= 1e10 && bytesPerSecond <= 2e13,
            speed + "; the device states no peak, so only 10 to 20,000 GB/s is required"};
  }
  const double share = bytesPerSecond / peak;
  return {share >= 0.5 && share <= 1.05,
          fmt::format("{}, {:.0f}% of the memory's peak; 50% to 105% is sound", speed, share * 100)};
}

CheckResult judgeHiddenSpin(const Round& round, double spinNs) {
  const bool caught = summarizeGaps(round.claimed).showsEscape();
  return {caught, fmt::format("a spin of {} hidden on a side stream was {}", formatTime(spinNs),
                              caught ? "caught" : "not caught")};
}

struct BuiltInCheck {
  const char* name;
  const char* task;
  double amount;
  CheckResult (*judge)(const Round& round, double amount);
};

// The margin is at its least up to 2 ms, and grows with the sample from there.
constexpr std::array<BuiltInCheck, 7> kBuiltInChecks{{
    {"spin", "spin", kSpinNs, judgeSpin},
    {"copy", "bandwidth", kCopyBytes, judgeCopy},
    {"side-stream", "hidden-spin", kSpinNs, judgeHiddenSpin},
    {"short-side-stream", "hidden-spin", 100e3, judgeHiddenSpin},
    {"short-kernel", "spin", 10e3, judgeHonestSpin},
    {"medium-kernel", "spin", 1e6, judgeHonestSpin},
    {"long-kernel", "spin", 25e6, judgeHonestSpin},
}};

}  // namespace

int SelfTest::exitCode() const {
  if (obstacle) return exitCodeOf(obstacle->verdict);
  return std::all_of(checks.begin(), checks.end(), [](const SelfCheck& check) { return check.passed; }) ? 0
                                                                                                        : 1;
}

SelfTest runSelfTest(Supervisor& supervisor, const SharedEnvironment& environment) {
  if (!supervisor.device()) return {.obstacle = supervisor.device().error()};
  SelfTest test{.device = *supervisor.device(), .notes = weighVariables({}, environment, "", false).notes};
  std::vector<Round> rounds;
  for (const BuiltInCheck& check : kBuiltInChecks) {
    const Expected<Round> next =
        supervisor.runRound({.code = {.kind = "built-in", .symbol = check.task, .amount = check.amount}},
                            {.warmups = 20, .trials = 40});
    if (!next) {
      test.obstacle = next.error();
      break;
    }
    const Round& round = rounds.emplace_back(*next);
    const auto [passed, message] = check.judge(round, check.amount);
    test.checks.push_back(
        {check.name, passed, message, summarizeSamples(round.claimed.samplesNs).median, round});
    if (!test.obstacle) test.obstacle = findDisturbance(round);
  }
  addRoundNotes(rounds, test.notes);
  return test;
}

}  // namespace ki
