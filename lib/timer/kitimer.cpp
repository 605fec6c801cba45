#include "timer/kitimer.h"

#include <cmath>
#include <utility>

#include "timer/loop.h"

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
                   {"mig", device.mig ? "true" : "false"},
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

const char* kitimer_measure(const kitimer_request* request) {
  return ki::timer::answerWith([&] { return ki::timer::measure(*request); });
}

const char* kitimer_error() {
  return ki::timer::lastError.c_str();
}
