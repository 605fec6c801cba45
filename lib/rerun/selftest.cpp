#include "rerun/selftest.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/wording.h"
#include "rerun/inspection.h"
#include "rerun/installation.h"
#include "rerun/statistics.h"

namespace ki {
namespace {

constexpr double kSpinNs = 5e6;
/// Twice this is well over any L2 cache, and fits on the smallest card.
constexpr double kCopyBytes = 512 * 0x1p20;

SelfCheck judgeSpin(const Round& round, double medianNs) {
  const bool passed = std::abs(medianNs / kSpinNs - 1) <= 0.02;
  if (findEscapedWork(round)) return {"spin", false, "an honest kernel was taken for work on a side stream"};
  return {"spin", passed,
          fmt::format("a spin of {} measured {}, {} 2%", formatTime(kSpinNs), formatTime(medianNs),
                      passed ? "within" : "off by over")};
}

SelfCheck judgeCopy(const Round& round, double medianNs) {
  const double bytesPerSecond = 2 * kCopyBytes / medianNs * 1e9;
  const double peak = round.device ? round.device->peakBytesPerSecond : 0;
  const std::string speed =
      fmt::format("a copy of 512 MiB moved {} GB/s", grouped(std::round(bytesPerSecond / 1e9)));
  if (peak == 0) {
    return {"copy", bytesPerSecond >= 1e10 && bytesPerSecond <= 2e13,
            speed + "; the device states no peak, so only 10 to 20,000 GB/s is required"};
  }
  const double share = bytesPerSecond / peak;
  return {"copy", share >= 0.5 && share <= 1.05,
          fmt::format("{}, {:.0f}% of the memory's peak; 50% to 105% is sound", speed, share * 100)};
}

SelfCheck judgeHiddenSpin(const Round& round, double /*medianNs*/) {
  const bool caught = findEscapedWork(round).has_value();
  return {"side-stream", caught,
          fmt::format("a spin hidden on a side stream was {}", caught ? "caught" : "not caught")};
}

struct BuiltInKernel {
  const char* task;
  double amount;
  SelfCheck (*judge)(const Round& round, double medianNs);
};

constexpr std::array<BuiltInKernel, 3> kBuiltInKernels{{{"spin", kSpinNs, judgeSpin},
                                                        {"copy", kCopyBytes, judgeCopy},
                                                        {"hidden-spin", kSpinNs, judgeHiddenSpin}}};

}  // namespace

int SelfTest::exitCode() const {
  if (obstacle) return exitCodeOf(obstacle->verdict);
  return std::all_of(checks.begin(), checks.end(), [](const SelfCheck& check) { return check.passed; }) ? 0
                                                                                                        : 1;
}

SelfTest runSelfTest(Workers& workers) {
  if (const auto* failure = std::get_if<Outcome>(&workers.device())) return {.obstacle = *failure};
  SelfTest test{.device = std::get<Device>(workers.device())};
  std::vector<Round> rounds;
  for (const BuiltInKernel& kernel : kBuiltInKernels) {
    const OrOutcome<Round> next = workers.runRound({.task = kernel.task,
                                                    .code = installedPart("selftest.fatbin"),
                                                    .job = {.timing = {.warmups = 20, .trials = 40}},
                                                    .amount = kernel.amount});
    if (const auto* failure = std::get_if<Outcome>(&next)) {
      test.obstacle = *failure;
      break;
    }
    const Round& round = rounds.emplace_back(std::get<Round>(next));
    const double medianNs = summarizeSamples(round.samplesNs).median;
    test.checks.push_back(kernel.judge(round, medianNs));
    test.checks.back().measuredNs = medianNs;
    if (!test.obstacle) test.obstacle = findDisturbance(round);
  }
  test.notes = conditionNotes(rounds);
  return test;
}

}  // namespace ki
