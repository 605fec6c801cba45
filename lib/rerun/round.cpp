#include "rerun/round.h"

#include <fmt/format.h>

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

DeviceReading readReading(Node state) {
  const Figure milliwatts = state["powerLimitMilliwatts"].figure();
  return {.smClockMHz = state["smClockMHz"].figure(),
          .memoryClockMHz = state["memoryClockMHz"].figure(),
          .temperatureC = state["temperatureC"].figure(),
          .powerLimitWatts = milliwatts ? *milliwatts / 1000 : Figure(),
          .clockReasons = state["clockReasons"].figure(),
          .processes = state["processes"].figure()};
}

}  // namespace

OrOutcome<Round> readRound(Node reply, int trials) {
  const Node measurement = reply["measurement"];
  Round round{.samplesNs = timesOf(measurement["samplesNs"]),
              .hostNs = timesOf(measurement["hostNs"]),
              .gapsNs = timesOf(measurement["gapsNs"]),
              .emptyGapsNs = timesOf(measurement["emptyGapsNs"]),
              .toolchain = {std::string(reply["torch"].text()), std::string(reply["cuda"].text())},
              .graphs = reply["graphs"].figure(),
              .recompiled = reply["recompiled"].isTrue()};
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
