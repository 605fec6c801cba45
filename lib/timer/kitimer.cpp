#include "timer/kitimer.h"

#include <cmath>
#include <utility>

#include "timer/loop.h"
#include "timer/survey.h"

namespace ki::timer {
namespace {

thread_local std::string lastAnswer;
thread_local std::string lastError;

/// Every figure here is whole, and a nanosecond is far finer than an event can tell.
std::string toJson(std::optional<double> value) {
  return value && std::isfinite(*value) ? std::to_string(std::llround(*value)) : "null";
}

std::string toJson(const std::string& text) {
  std::string out = "\"";
  for (const char c : text) out += c < ' ' || c > '~' || c == '"' || c == '\\' ? '?' : c;
  return out + '"';
}

std::string flagToJson(std::optional<bool> value) {
  return !value ? "null" : *value ? "true" : "false";
}

std::string objectOf(std::initializer_list<std::pair<const char*, std::string>> fields) {
  std::string out = "{";
  for (const auto& [key, value] : fields) {
    out.append(out.size() > 1 ? ",\"" : "\"").append(key).append("\":").append(value);
  }
  return out + '}';
}

std::string toJson(const DeviceIdentity& device) {
  return objectOf({{"name", toJson(device.name)},
                   {"uuid", toJson(device.uuid)},
                   {"major", toJson(device.major)},
                   {"minor", toJson(device.minor)},
                   {"memoryBytes", toJson(device.memoryBytes)},
                   {"peakBytesPerSecond", toJson(device.peakBytesPerSecond)},
                   {"mig", flagToJson(device.mig)},
                   {"driver", toJson(device.driverVersion)}});
}

std::string toJson(const DeviceState& state) {
  return objectOf({{"smClockMHz", toJson(state.smClockMHz)},
                   {"memoryClockMHz", toJson(state.memoryClockMHz)},
                   {"temperatureC", toJson(state.temperatureC)},
                   {"powerLimitMilliwatts", toJson(state.powerLimitMilliwatts)},
                   {"clockReasons", toJson(state.clockReasons)},
                   {"processes", toJson(state.processes)}});
}

std::string toJson(const Survey& found) {
  return objectOf({{"utilizationPercent", toJson(found.load.utilizationPercent)},
                   {"usedBytes", toJson(found.load.usedBytes)},
                   {"defaultPowerLimitMilliwatts", toJson(found.settings.defaultPowerLimitMilliwatts)},
                   {"highestSmClockMHz", toJson(found.settings.highestSmClockMHz)},
                   {"ecc", flagToJson(found.settings.ecc)},
                   {"display", flagToJson(found.settings.drivesDisplay)},
                   {"pidNamespace", flagToJson(found.inPidNamespace)}});
}

template <typename Item>
std::string arrayOf(const std::vector<Item>& items) {
  std::string out = "[";
  for (const Item& item : items) out.append(out.size() > 1 ? "," : "").append(toJson(item));
  return out + ']';
}

std::string toJson(const Measurement& measurement) {
  return objectOf({{"device", measurement.device ? toJson(*measurement.device) : "null"},
                   {"samplesNs", arrayOf(measurement.samplesNs)},
                   {"hostNs", arrayOf(measurement.hostNs)},
                   {"gapsNs", arrayOf(measurement.gapsNs)},
                   {"emptyGapsNs", arrayOf(measurement.emptyGapsNs)},
                   {"fillsNs", arrayOf(measurement.fillsNs)},
                   {"linesMayPersist", flagToJson(measurement.linesMayPersist)},
                   {"states", arrayOf(measurement.states)}});
}

/// No exception may cross the C interface.
template <typename Work>
const char* answerWith(const Work& work) {
  try {
    lastAnswer = toJson(work());
    return lastAnswer.c_str();
  } catch (const std::exception& error) {
    lastError = error.what();
    return nullptr;
  }
}

}  // namespace
}  // namespace ki::timer

const char* kitimer_describe(int32_t device) {
  using namespace ki::timer;
  return answerWith([&] {
    const CUdevice opened = openDevice(device);
    return identify(opened, Monitor(uuidOf(opened)));
  });
}

const char* kitimer_survey(const char* uuid) {
  return ki::timer::answerWith([&] { return ki::timer::survey(uuid); });
}

const char* kitimer_measure(const kitimer_request* request) {
  const kitimer_options none{};
  return kitimer_measure_with(request, &none);
}

const char* kitimer_measure_with(const kitimer_request* request, const kitimer_options* options) {
  return ki::timer::answerWith([&] { return ki::timer::measure(*request, *options); });
}

const char* kitimer_error() {
  return ki::timer::lastError.c_str();
}
