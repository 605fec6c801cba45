#include "timer/identity.h"

#include <array>

namespace ki::timer {
namespace {

double peakBandwidth(CUdevice device) {
  int kilohertz = 0;
  int bits = 0;
  if (!driver().deviceAttribute.attempt(&kilohertz, CU_DEVICE_ATTRIBUTE_MEMORY_CLOCK_RATE, device) ||
      !driver().deviceAttribute.attempt(&bits, CU_DEVICE_ATTRIBUTE_GLOBAL_MEMORY_BUS_WIDTH, device)) {
    return 0;
  }
  return 2.0 * kilohertz * 1000 * bits / 8;  // Two transfers a cycle.
}

}  // namespace

std::string uuidOf(CUdevice device) {
  CUuuid uuid{};
  driver().deviceUuid(&uuid, device);
  std::string text;
  for (size_t i = 0; i < sizeof uuid.bytes; ++i) {
    if (i == 4 || i == 6 || i == 8 || i == 10) text += '-';
    const auto byte = static_cast<unsigned char>(uuid.bytes[i]);
    text += "0123456789abcdef"[byte >> 4U];
    text += "0123456789abcdef"[byte & 15U];
  }
  return text;
}

DeviceIdentity identify(CUdevice device, const Monitor& monitor) {
  std::array<char, 256> name{};
  driver().deviceName(name.data(), name.size() - 1, device);
  DeviceIdentity identity{.name = name.data(), .uuid = uuidOf(device)};
  driver().deviceAttribute(&identity.major, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, device);
  driver().deviceAttribute(&identity.minor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, device);
  driver().deviceMemory(&identity.memoryBytes, device);
  identity.peakBytesPerSecond = peakBandwidth(device);
  // A slice is named like "NVIDIA H100 80GB HBM3 MIG 1g.10gb", which shows it even without NVML.
  identity.mig = monitor.isMigSlice() || identity.name.find(" MIG ") != std::string::npos;
  identity.driverVersion = monitor.driverVersion();
  return identity;
}

}  // namespace ki::timer
