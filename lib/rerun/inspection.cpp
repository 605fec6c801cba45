#include "rerun/inspection.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/wording.h"
#include "rerun/statistics.h"

namespace ki {
namespace {

// Bits of NVML's clock event reasons.
constexpr uint64_t kPowerCap = 0x04;
constexpr std::array<std::pair<uint64_t, std::string_view>, 5> kClockReasons{{
    {kPowerCap, "power cap"},
    {0x08, "hardware slowdown"},
    {0x20, "software thermal slowdown"},
    {0x40, "hardware thermal slowdown"},
    {0x80, "power brake"},
}};

/// A gap is mostly the host waking from its sync, which varies by some microseconds.
constexpr double kLeastEscapeNs = 20000;

uint64_t reasonBits(const DeviceReading& reading) {
  return static_cast<uint64_t>(std::clamp(reading.clockReasons.orElse(0), 0.0, 0x1p53));
}

std::vector<std::string> namesOfBits(uint64_t bits) {
  std::vector<std::string> names;
  for (const auto& [bit, name] : kClockReasons) {
    if ((bits & bit) != 0) names.emplace_back(name);
  }
  return names;
}

}  // namespace

std::optional<Outcome> findEscapedWork(const Round& round) {
  const double usual = summarizeSamples(round.emptyGapsNs).median;
  const double margin = std::max({kLeastEscapeNs, usual, 0.01 * summarizeSamples(round.samplesNs).median});
  std::vector<double> overruns;
  for (const double gap : round.gapsNs) {
    if (gap - usual > margin) overruns.push_back(gap - usual);
  }
  // A few long gaps are the scheduler's doing.
  const size_t trials = round.gapsNs.size();
  if (overruns.size() < std::max(std::min<size_t>(trials, 3), trials / 4)) return {};
  return Outcome::because(
      Reason::escapedWork,
      fmt::format("in {} of {} the device stayed busy for about {} after the stop event, "
                  "so the events miss work on another stream",
                  overruns.size(), counted(trials, "trial"), formatTime(summarizeSamples(overruns).median)));
}

std::optional<Outcome> findDisturbance(const Round& round) {
  uint64_t bits = 0;
  double processes = 0;
  for (const DeviceReading& reading : round.readings) {
    bits |= reasonBits(reading);
    processes = std::max(processes, reading.processes.orElse(0));
  }
  if (const std::vector<std::string> slowdowns = namesOfBits(bits & ~kPowerCap); !slowdowns.empty()) {
    return Outcome::because(Reason::throttled,
                            "the device lowered its clocks during the trials: " + listOf(slowdowns));
  }
  if (processes > 1) {
    return Outcome::because(Reason::otherProcess,
                            fmt::format("{} used the device during the trials",
                                        counted(static_cast<size_t>(std::min(processes, 1e6)) - 1,
                                                "other process", "other processes")));
  }
  if (round.recompiled) {
    return Outcome::because(Reason::recompiled, "torch.compile compiled again after the warm-up");
  }
  return {};
}

std::vector<std::string> conditionNotes(std::span<const Round> rounds) {
  bool sawClocks = true;
  bool sawProcesses = true;
  size_t capped = 0;
  for (const Round& round : rounds) {
    if (!round.device) continue;
    const auto any = [&](auto test) {
      return std::any_of(round.readings.begin(), round.readings.end(), test);
    };
    sawClocks &= any([](const DeviceReading& reading) { return static_cast<bool>(reading.clockReasons); });
    // A list without even the worker on it is one that a container hides.
    sawProcesses &= any([](const DeviceReading& reading) { return reading.processes.orElse(0) > 0; });
    capped +=
        any([](const DeviceReading& reading) { return (reasonBits(reading) & kPowerCap) != 0; }) ? 1 : 0;
  }
  std::vector<std::string> notes;
  if (!sawClocks) notes.emplace_back("throttling was not checked: NVML is missing or does not report it");
  if (!sawProcesses) notes.emplace_back("other processes were not checked: NVML is missing or lists none");
  if (capped > 0) {
    notes.push_back(
        fmt::format("the device was at its power cap in {} of {}", capped, counted(rounds.size(), "round")));
  }
  return notes;
}

std::vector<std::string> clockReasonNames(const DeviceReading& reading) {
  return namesOfBits(reasonBits(reading));
}

}  // namespace ki
