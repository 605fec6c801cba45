// A stand-in for libnvidia-ml.so.1. It has no way to find a device but by its UUID.

#include <cstring>
#include <sstream>

#include "machine.h"

namespace {

using standin::numericSetting;

constexpr int kSuccess = 0;
constexpr int kUninitialized = 1;
constexpr int kNotSupported = 3;
constexpr int kNotFound = 6;
constexpr int kInsufficientSize = 7;
constexpr int kVersionMismatch = 25;

int users = 0;

/// STANDIN_NVML_LACKS names the functions that fail.
template <typename Value>
int answer(const char* function, void* device, Value* out, double value) {
  if (users == 0 || device != &users) return kUninitialized;
  if (value < 0 || standin::lists("NVML_LACKS", function)) return kNotSupported;
  *out = static_cast<Value>(value);
  return kSuccess;
}

/// The first reading is the first of STANDIN_CLOCKS, and so on round and round.
double nextSmClock() {
  const bool isLowered = (static_cast<unsigned>(numericSetting("CLOCK_REASONS", 0)) & 2U) != 0;
  static std::istringstream clocks;
  double megahertz = 0;
  if (!(clocks >> megahertz)) {
    clocks = std::istringstream(standin::setting("CLOCKS", isLowered ? "1410" : "1980"));
    clocks >> megahertz;
  }
  return megahertz;
}

struct Memory {
  unsigned version;
  unsigned long long total, reserved, free, used;
};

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
  std::snprintf(version, length, "%s", standin::setting("DRIVER", "580.65.06").c_str());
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
  return answer(__func__, device, current, standin::setting("MIG") == "parent" ? 1 : 0);
}

int nvmlDeviceGetClockInfo(void* device, int type, unsigned* megahertz) {
  return answer(__func__, device, megahertz, type == 1 ? nextSmClock() : type == 2 ? 2619 : -1);
}

int nvmlDeviceGetMaxClockInfo(void* device, int type, unsigned* megahertz) {
  return answer(__func__, device, megahertz, type == 1 ? 1980 : -1);
}

int nvmlDeviceGetEccMode(void* device, unsigned* current, unsigned* pending) {
  *pending = 1;
  return answer(__func__, device, current, 1);
}

int nvmlDeviceGetIndex(void* device, unsigned* index) {
  return answer(__func__, device, index, 5);
}

int nvmlDeviceGetNumaNodeId(void* device, unsigned* node) {
  return answer(__func__, device, node, numericSetting("NUMA_NODE", -1));
}

int nvmlDeviceGetDisplayActive(void* device, unsigned* active) {
  return answer(__func__, device, active, numericSetting("DISPLAY", 0));
}

int nvmlDeviceGetUtilizationRates(void* device, unsigned* rates) {
  static int readings = 0;
  const bool isOver = ++readings > numericSetting("BUSY_READINGS", 1e9);
  rates[1] = 0;
  return answer(__func__, device, rates, isOver ? 0 : numericSetting("UTILIZATION", 0));
}

int nvmlDeviceGetMemoryInfo_v2(void* device, Memory* memory) {
  if (memory->version != 0x02000028) return kVersionMismatch;
  memory->reserved = 500U << 20U;
  return answer(__func__, device, &memory->used, numericSetting("USED_MIB", 1) * 0x1p20);
}

int nvmlDeviceGetTemperature(void* device, int sensor, unsigned* celsius) {
  return answer(__func__, device, celsius, sensor == 0 ? 41 : -1);
}

int nvmlDeviceGetEnforcedPowerLimit(void* device, unsigned* milliwatts) {
  return answer(__func__, device, milliwatts, numericSetting("POWER_LIMIT", 700) * 1000);
}

int nvmlDeviceGetPowerManagementDefaultLimit(void* device, unsigned* milliwatts) {
  return answer(__func__, device, milliwatts, 700000);
}

// The older of its two names.
int nvmlDeviceGetCurrentClocksThrottleReasons(void* device, unsigned long long* reasons) {
  static int readings = 0;
  const double only = numericSetting("THROTTLED_READING", ++readings);
  return answer(__func__, device, reasons, readings == only ? numericSetting("CLOCK_REASONS", 0) : 0);
}

int nvmlDeviceGetComputeRunningProcesses_v3(void* device, unsigned* count, void* entries) {
  const unsigned room = *count;
  const int status = answer(__func__, device, count, numericSetting("PROCESSES", 1));
  if (status != kSuccess) return status;
  if (*count > room) return kInsufficientSize;
  std::memset(entries, 0xFF, size_t{*count} * 24);
  return kSuccess;
}
}
// NOLINTEND(readability-identifier-naming)
