#pragma once

#include <string>

#include "timer/driver.h"
#include "timer/monitor.h"

namespace ki::timer {

struct DeviceIdentity {
  std::string name;
  std::string uuid;
  int major = 0;
  int minor = 0;
  size_t memoryBytes = 0;
  /// From the memory's clock and bus width, or 0 where the device does not say.
  double peakBytesPerSecond = 0;
  bool mig = false;
  std::string driverVersion;
};

/// In the 8-4-4-4-12 form that follows NVML's "GPU-" or "MIG-".
std::string uuidOf(CUdevice device);

DeviceIdentity identify(CUdevice device, const Monitor& monitor);

}  // namespace ki::timer
