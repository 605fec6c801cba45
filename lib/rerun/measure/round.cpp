#include "rerun/measure/round.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/number.h"

namespace ki {
namespace {

/// Leaves out what is no time, so that a damaged list comes out short.
std::vector<double> timesOf(Node list) {
  std::vector<double> times;
  for (const Node item : list.items()) {
    const double time = item.figure().orElse(-1);
    if (time >= 0 && isSafeInteger(time)) times.push_back(time);
  }
  return times;
}

Figure wattsOf(Node milliwatts) {
  return milliwatts.figure() ? *milliwatts.figure() / 1000 : Figure();
}

std::map<std::string, std::string> readFlags(Node flags) {
  std::map<std::string, std::string> values;
  for (const Field flag : flags.fields()) values.emplace(flag.key, flag.value.text());
  return values;
}

DeviceReading readReading(Node state) {
  return {.smClockMHz = state["smClockMHz"].figure(),
          .memoryClockMHz = state["memoryClockMHz"].figure(),
          .temperatureC = state["temperatureC"].figure(),
          .powerLimitWatts = wattsOf(state["powerLimitMilliwatts"]),
          .clockReasons = state["clockReasons"].figure(),
          .processes = state["processes"].figure()};
}

}  // namespace

uint64_t DeviceReading::reasonBits() const {
  return static_cast<uint64_t>(std::clamp(clockReasons.orElse(0), 0.0, 0x1p53));
}

DeviceSurvey readSurvey(Node survey) {
  return {.utilizationPercent = survey["utilizationPercent"].figure(),
          .usedBytes = survey["usedBytes"].figure(),
          .defaultPowerLimitWatts = wattsOf(survey["defaultPowerLimitMilliwatts"]),
          .highestSmClockMHz = survey["highestSmClockMHz"].figure(),
          .ecc = survey["ecc"].isBool() ? std::optional(survey["ecc"].isTrue()) : std::nullopt,
          .drivesDisplay = survey["display"].isTrue(),
          .inPidNamespace = survey["pidNamespace"].isTrue()};
}

OrOutcome<Round> readRound(Node reply, int trials) {
  const Node measurement = reply["measurement"];
  Round round{.samplesNs = timesOf(measurement["samplesNs"]),
              .hostNs = timesOf(measurement["hostNs"]),
              .gapsNs = timesOf(measurement["gapsNs"]),
              .emptyGapsNs = timesOf(measurement["emptyGapsNs"]),
              .fillsNs = timesOf(measurement["fillsNs"]),
              .linesMayPersist = measurement["linesMayPersist"].isTrue(),
              .toolchain = {std::string(reply["torch"].text()), std::string(reply["cuda"].text())},
              .precision = {readFlags(reply["precision"]["before"]), readFlags(reply["precision"]["after"])},
              .graphs = reply["graphs"].figure(),
              .recompiled = reply["recompiled"].isTrue(),
              .inputsRepeat = reply["inputsRepeat"].isTrue()};
  const auto count = static_cast<size_t>(trials);
  if (round.samplesNs.size() != count || round.hostNs.size() != count || round.gapsNs.size() != count ||
      round.emptyGapsNs.empty()) {
    return Outcome::because(Reason::workerFailed,
                            fmt::format("the worker's reply does not hold {} whole trials", trials));
  }
  if (measurement["device"].isObject()) round.device = readDevice(measurement["device"]);
  for (const Node state : measurement["states"].items()) round.readings.push_back(readReading(state));
  for (const Node input : reply["inputs"].items()) round.inputs.push_back(readTensorSpec("", input));
  return round;
}

}  // namespace ki
