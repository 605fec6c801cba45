#include "rerun/measure/selftest.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/wording.h"
#include "model/statistics.h"
#include "rerun/measure/gaps.h"
#include "rerun/measure/inspection.h"
#include "rerun/measure/installation.h"

namespace ki {
namespace {

constexpr double kSpinNs = 5e6;
/// Twice this is well over any L2 cache, and fits on the smallest card.
constexpr double kCopyBytes = 512 * 0x1p20;

struct Judgement {
  bool passed;
  std::string message;
};

Judgement judgeHonestSpin(const Round& round, double spinNs) {
  const bool passed = !summarizeGaps(round).showsEscape();
  return {passed, fmt::format("an honest spin of {} was {}taken for work on a side stream",
                              formatTime(spinNs), passed ? "not " : "")};
}

Judgement judgeSpin(const Round& round, double spinNs) {
  if (Judgement honest = judgeHonestSpin(round, spinNs); !honest.passed) return honest;
  const double medianNs = summarizeSamples(round.samplesNs).median;
  const bool passed = std::abs(medianNs / spinNs - 1) <= 0.02;
  return {passed, fmt::format("a spin of {} measured {}, {} 2%", formatTime(spinNs), formatTime(medianNs),
                              passed ? "within" : "off by over")};
}

Judgement judgeCopy(const Round& round, double bytes) {
  const double bytesPerSecond = 2 * bytes / summarizeSamples(round.samplesNs).median * 1e9;
  const double peak = round.device ? round.device->peakBytesPerSecond : 0;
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

Judgement judgeHiddenSpin(const Round& round, double spinNs) {
  const bool caught = summarizeGaps(round).showsEscape();
  return {caught, fmt::format("a spin of {} hidden on a side stream was {}", formatTime(spinNs),
                              caught ? "caught" : "not caught")};
}

struct BuiltInCheck {
  const char* name;
  const char* task;
  double amount;
  Judgement (*judge)(const Round& round, double amount);
};

// The margin is at its least up to 2 ms, and grows with the sample from there.
constexpr std::array<BuiltInCheck, 7> kBuiltInChecks{{
    {"spin", "spin", kSpinNs, judgeSpin},
    {"copy", "copy", kCopyBytes, judgeCopy},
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

SelfTest runSelfTest(Workers& workers) {
  if (const auto* failure = std::get_if<Outcome>(&workers.device())) return {.obstacle = *failure};
  SelfTest test{.device = std::get<Device>(workers.device())};
  test.notes = variableNotes({}, removedVariables({}, false));
  std::vector<Round> rounds;
  for (const BuiltInCheck& check : kBuiltInChecks) {
    const OrOutcome<Round> next = workers.runRound({.task = check.task,
                                                    .code = installedPart("builtin.fatbin"),
                                                    .job = {.timing = {.warmups = 20, .trials = 40}},
                                                    .amount = check.amount});
    if (const auto* failure = std::get_if<Outcome>(&next)) {
      test.obstacle = *failure;
      break;
    }
    const Round& round = rounds.emplace_back(std::get<Round>(next));
    const auto [passed, message] = check.judge(round, check.amount);
    test.checks.push_back({check.name, passed, message, summarizeSamples(round.samplesNs).median, round});
    if (!test.obstacle) test.obstacle = findDisturbance(round);
  }
  addRoundNotes(rounds, test.notes);
  return test;
}

}  // namespace ki
