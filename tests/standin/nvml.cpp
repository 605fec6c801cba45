// A stand-in for libnvidia-ml.so.1. It has no way to find a device but by its UUID.

#include <cstring>

#include "machine.h"

namespace {

constexpr int kSuccess = 0;
constexpr int kUninitialized = 1;
constexpr int kNotSupported = 3;
constexpr int kNotFound = 6;
constexpr int kInsufficientSize = 7;

int users = 0;

template <typename Value>
int answer(void* device, Value* out, double value) {
  if (users == 0 || device != &users) return kUninitialized;
  if (value < 0) return kNotSupported;
  *out = static_cast<Value>(value);
  return kSuccess;
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {

int nvmlInit_v2() {
  if (standin::setting("NVML") == "off") return kUninitialized;
  ++users;
  return kSuccess;
}

int nvmlShutdown() {
  --users;
  return kSuccess;
}

int nvmlSystemGetDriverVersion(char* version, unsigned length) {
  std::snprintf(version, length, "580.65.06");
  return kSuccess;
}

int nvmlDeviceGetHandleByUUID(const char* uuid, void** device) {
  if (uuid != std::string(standin::setting("MIG") == "slice" ? "MIG-" : "GPU-") + standin::kUuid)
    return kNotFound;
  *device = &users;
  return kSuccess;
}

int nvmlDeviceGetMigMode(void* device, unsigned* current, unsigned* pending) {
  *pending = 0;
  return answer(device, current, standin::setting("MIG") == "parent" ? 1 : 0);
}

int nvmlDeviceGetClockInfo(void* device, int type, unsigned* megahertz) {
  return answer(device, megahertz, type == 1 ? 1980 : type == 2 ? 2619 : -1);
}

int nvmlDeviceGetTemperature(void* device, int sensor, unsigned* celsius) {
  return answer(device, celsius, sensor == 0 ? 41 : -1);
}

int nvmlDeviceGetEnforcedPowerLimit(void* device, unsigned* milliwatts) {
  return answer(device, milliwatts, 700000);
}

// The older of its two names.
int nvmlDeviceGetCurrentClocksThrottleReasons(void* device, unsigned long long* reasons) {
  static int readings = 0;
  const double only = standin::numericSetting("THROTTLED_READING", ++readings);
  return answer(device, reasons, readings == only ? standin::numericSetting("CLOCK_REASONS", 0) : 0);
}

int nvmlDeviceGetComputeRunningProcesses_v3(void* device, unsigned* count, void* entries) {
  const unsigned room = *count;
  const int status = answer(device, count, standin::numericSetting("PROCESSES", 1));
  if (status != kSuccess) return status;
  if (*count > room) return kInsufficientSize;
  std::memset(entries, 0xFF, size_t{*count} * 24);
  return kSuccess;
}
}
// NOLINTEND(readability-identifier-naming)
