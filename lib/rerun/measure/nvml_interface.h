/// The part of NVML's interface that kitools uses. Not every toolkit has nvml.h, so it is stated here, and
/// tests/timer/nvml_test.cpp holds it to that header.
#pragma once

#include <array>
#include <cstdint>

namespace ki::nvml {

constexpr int kSuccess = 0;
constexpr int kSmClock = 1;
constexpr int kMemoryClock = 2;
constexpr int kDieSensor = 0;
constexpr unsigned kMigEnabled = 1;
constexpr unsigned kFeatureEnabled = 1;
constexpr unsigned kDriverVersionBytes = 80;

// Bits of the reasons for lowered clocks.
constexpr uint64_t kClockSetting = 0x02;
constexpr uint64_t kPowerCap = 0x04;
constexpr uint64_t kHardwareSlowdown = 0x08;
constexpr uint64_t kSoftwareThermalSlowdown = 0x20;
constexpr uint64_t kHardwareThermalSlowdown = 0x40;
constexpr uint64_t kPowerBrake = 0x80;

/// In percent of the last sample period, which is up to a second.
struct Utilization {
  unsigned gpu = 0;
  unsigned memory = 0;
};

/// Its second version, in which `used` leaves out what the driver reserves for itself.
struct Memory {
  unsigned version = sizeof(Memory) | 2U << 24U;
  uint64_t total = 0;
  uint64_t reserved = 0;
  uint64_t free = 0;
  uint64_t used = 0;
};

/// Room for an entry of the list of processes, in any of the layouts that it has had.
using ProcessEntry = std::array<uint64_t, 8>;

using Device = struct OpaqueDevice*;

/// A function with these parameters, under each name that it has had, newest first.
template <typename... Parameters>
struct Function {
  std::array<const char*, 3> symbols{};
};

constexpr Function<> kInit{{"nvmlInit_v2"}};
constexpr Function<> kShutdown{{"nvmlShutdown"}};
constexpr Function<char*, unsigned> kDriverVersion{{"nvmlSystemGetDriverVersion"}};
constexpr Function<const char*, Device*> kDeviceByUuid{{"nvmlDeviceGetHandleByUUID"}};
constexpr Function<Device, unsigned*, unsigned*> kMigMode{{"nvmlDeviceGetMigMode"}};
constexpr Function<Device, unsigned*, unsigned*> kEccMode{{"nvmlDeviceGetEccMode"}};
constexpr Function<Device, unsigned*> kIndex{{"nvmlDeviceGetIndex"}};
constexpr Function<Device, unsigned*> kNumaNode{{"nvmlDeviceGetNumaNodeId"}};
constexpr Function<Device, unsigned*> kDisplayActive{{"nvmlDeviceGetDisplayActive"}};
constexpr Function<Device, int, unsigned*> kClock{{"nvmlDeviceGetClockInfo"}};
constexpr Function<Device, int, unsigned*> kHighestClock{{"nvmlDeviceGetMaxClockInfo"}};
constexpr Function<Device, int, unsigned*> kTemperature{{"nvmlDeviceGetTemperature"}};
constexpr Function<Device, unsigned*> kPowerLimit{{"nvmlDeviceGetEnforcedPowerLimit"}};
constexpr Function<Device, unsigned*> kDefaultPowerLimit{{"nvmlDeviceGetPowerManagementDefaultLimit"}};
constexpr Function<Device, Utilization*> kUtilization{{"nvmlDeviceGetUtilizationRates"}};
constexpr Function<Device, Memory*> kMemory{{"nvmlDeviceGetMemoryInfo_v2"}};
constexpr Function<Device, uint64_t*> kClockReasons{
    {"nvmlDeviceGetCurrentClocksEventReasons", "nvmlDeviceGetCurrentClocksThrottleReasons"}};
constexpr Function<Device, unsigned*, ProcessEntry*> kProcesses{{"nvmlDeviceGetComputeRunningProcesses_v3",
                                                                 "nvmlDeviceGetComputeRunningProcesses_v2",
                                                                 "nvmlDeviceGetComputeRunningProcesses"}};

}  // namespace ki::nvml
