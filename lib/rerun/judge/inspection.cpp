#include "rerun/judge/inspection.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/wording.h"
#include "rerun/measure/nvml_interface.h"

namespace ki {
namespace {

constexpr std::array<std::pair<uint64_t, std::string_view>, 6> kClockReasons{{
    {nvml::kClockSetting, "clock setting"},
    {nvml::kPowerCap, "power cap"},
    {nvml::kHardwareSlowdown, "hardware slowdown"},
    {nvml::kSoftwareThermalSlowdown, "software thermal slowdown"},
    {nvml::kHardwareThermalSlowdown, "hardware thermal slowdown"},
    {nvml::kPowerBrake, "power brake"},
}};

std::vector<std::string> namesOfBits(uint64_t bits) {
  std::vector<std::string> names;
  for (const auto& [bit, name] : kClockReasons) {
    if ((bits & bit) != 0) names.emplace_back(name);
  }
  return names;
}

void noteWhatWasUnseen(const Round& round, std::vector<std::string>& notes) {
  const auto any = [&](auto test) { return std::ranges::any_of(round.observed.readings, test); };
  const auto noteIf = [&](bool applies, std::string note) {
    if (applies) addNote(notes, std::move(note));
  };
  const CardAtRest& before = round.observed.before;
  noteIf(!any([](const DeviceReading& reading) { return static_cast<bool>(reading.clockReasons); }),
         "throttling was not checked: NVML is missing or does not report it");
  // A list without even the worker on it is one that a container hides.
  noteIf(!any([](const DeviceReading& reading) { return reading.processes.orElse(0) > 0; }),
         "other processes were not checked: NVML is missing or lists none");
  noteIf(!before.utilizationPercent,
         "the card's utilisation was not checked: NVML is missing or does not report it");
  noteIf(!before.usedBytes, "the card's used memory was not checked: NVML is missing or does not report it");
  noteIf(before.drivesDisplay, "the card drives a display, so its used memory was not checked");
  noteIf(before.isNumaNode, "the card is a NUMA node, so its used memory was not checked");
  noteIf(
      before.inPidNamespace,
      "kiverify runs in a PID namespace, as in a container, where the driver lists no process from outside; "
      "only the card's load before each round can show one");
  noteIf(round.claimed.linesMayPersist,
         "the driver would not reset persisting L2 lines, so some may have survived the flush");
}

void notePrecisionChanges(const Round::Claimed& round, std::vector<std::string>& notes) {
  std::vector<std::string> changes;
  for (const auto& [name, value] : round.precisionAfter) {
    const auto before = round.precisionBefore.find(name);
    if (before != round.precisionBefore.end() && before->second != value) {
      changes.push_back(fmt::format("{} from {} to {}", name, before->second, value));
    }
  }
  if (!changes.empty()) addNote(notes, "the module changed torch's " + listOf(changes));
}

}  // namespace

std::optional<Outcome> findDisturbance(const Round& round) {
  double processes = 0;
  for (const DeviceReading& reading : round.observed.readings)
    processes = std::max(processes, reading.processes.orElse(0));
  if (const auto slowdowns = namesOfBits(round.reasonBits() & ~nvml::kPowerCap & ~nvml::kClockSetting);
      !slowdowns.empty()) {
    return Outcome::because(Reason::throttled,
                            "the device lowered its clocks during the trials: " + listOf(slowdowns));
  }
  if (processes > 1) {
    return Outcome::because(Reason::otherProcess,
                            fmt::format("{} used the device during the trials",
                                        counted(static_cast<size_t>(std::min(processes, 1e6)) - 1,
                                                "other process", "other processes")));
  }
  if (auto load = round.observed.before.describeOtherLoad())
    return Outcome::because(Reason::otherProcess, *load);
  if (round.claimed.recompiled) {
    return Outcome::because(Reason::recompiled, "torch.compile compiled again after the warm-up");
  }
  if (round.observed.inputsRepeat) {
    return Outcome::because(Reason::conditionsDiffer,
                            "the protocol asks for new inputs for each trial, and get_inputs() gives the "
                            "same values under any seed; it must not set a seed itself");
  }
  return {};
}

void addRoundNotes(std::span<const Round> rounds, std::vector<std::string>& notes) {
  size_t capped = 0;
  for (const Round& round : rounds) {
    notePrecisionChanges(round.claimed, notes);
    if (round.observed.device) noteWhatWasUnseen(round, notes);
    capped += (round.reasonBits() & nvml::kPowerCap) != 0 ? 1 : 0;
  }
  if (capped > 0) {
    notes.push_back(
        fmt::format("the device was at its power cap in {} of {}", capped, counted(rounds.size(), "round")));
  }
}

void addNote(std::vector<std::string>& notes, std::string note) {
  if (std::ranges::find(notes, note) == notes.end()) notes.push_back(std::move(note));
}

std::vector<std::string> clockReasonNames(const DeviceReading& reading) {
  return namesOfBits(reading.reasonBits());
}

}  // namespace ki
