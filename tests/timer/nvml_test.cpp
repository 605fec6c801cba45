// Holds lib/rerun/measure/nvml_interface.h to NVIDIA's nvml.h. Nothing is linked or called.

#define NVML_NO_UNVERSIONED_FUNC_DEFS
#include <gmock/gmock.h>
#include <nvml.h>

#include <cstddef>
#include <type_traits>

#include "rerun/measure/nvml_interface.h"

namespace ki::nvml {
namespace {

TEST(Nvml, Constants) {
  EXPECT_EQ(kSuccess, NVML_SUCCESS);
  EXPECT_EQ(kSmClock, NVML_CLOCK_SM);
  EXPECT_EQ(kMemoryClock, NVML_CLOCK_MEM);
  EXPECT_EQ(kDieSensor, NVML_TEMPERATURE_GPU);
  EXPECT_EQ(kMigEnabled, NVML_DEVICE_MIG_ENABLE);
  EXPECT_EQ(kFeatureEnabled, NVML_FEATURE_ENABLED);
  EXPECT_EQ(kDriverVersionBytes, NVML_SYSTEM_DRIVER_VERSION_BUFFER_SIZE);
  EXPECT_EQ(kClockSetting, nvmlClocksThrottleReasonApplicationsClocksSetting);
  EXPECT_EQ(kPowerCap, nvmlClocksThrottleReasonSwPowerCap);
  EXPECT_EQ(kHardwareSlowdown, nvmlClocksThrottleReasonHwSlowdown);
  EXPECT_EQ(kSoftwareThermalSlowdown, nvmlClocksThrottleReasonSwThermalSlowdown);
  EXPECT_EQ(kHardwareThermalSlowdown, nvmlClocksThrottleReasonHwThermalSlowdown);
  EXPECT_EQ(kPowerBrake, nvmlClocksThrottleReasonHwPowerBrakeSlowdown);
}

TEST(Nvml, Layouts) {
  EXPECT_EQ(Memory().version, nvmlMemory_v2);
  EXPECT_EQ(offsetof(Memory, used), offsetof(nvmlMemory_v2_t, used));
  EXPECT_EQ(offsetof(Utilization, gpu), offsetof(nvmlUtilization_t, gpu));
  EXPECT_GE(sizeof(ProcessEntry), sizeof(nvmlProcessInfo_t));
}

/// Whether a caller may pass the one for the other. Handles are opaque, and a process entry is only room.
template <typename Ours, typename Theirs>
constexpr bool passesFor() {
  if constexpr (std::is_same_v<Ours, Device>) {
    return std::is_same_v<Theirs, nvmlDevice_t>;
  } else if constexpr (std::is_same_v<Ours, ProcessEntry>) {
    return sizeof(Ours) >= sizeof(Theirs);
  } else if constexpr (std::is_pointer_v<Ours> && std::is_pointer_v<Theirs>) {
    return passesFor<std::remove_pointer_t<Ours>, std::remove_pointer_t<Theirs>>();
  } else {
    return !std::is_pointer_v<Ours> && !std::is_pointer_v<Theirs> && sizeof(Ours) == sizeof(Theirs);
  }
}

template <typename... Ours, typename... Theirs>
void expectFit(const Function<Ours...>& function, const char* name, nvmlReturn_t (* /*theirs*/)(Theirs...)) {
  EXPECT_THAT(function.symbols, testing::Contains(testing::StrEq(name)));
  EXPECT_TRUE((passesFor<Ours, Theirs>() && ...)) << name;
}

#define EXPECT_FIT(ours, theirs) expectFit(ours, #theirs, static_cast<decltype(&(theirs))>(nullptr))

TEST(Nvml, Functions) {
  EXPECT_FIT(kInit, nvmlInit_v2);
  EXPECT_FIT(kShutdown, nvmlShutdown);
  EXPECT_FIT(kDriverVersion, nvmlSystemGetDriverVersion);
  EXPECT_FIT(kDeviceByUuid, nvmlDeviceGetHandleByUUID);
  EXPECT_FIT(kMigMode, nvmlDeviceGetMigMode);
  EXPECT_FIT(kIndex, nvmlDeviceGetIndex);
#if NVML_API_VERSION >= 13
  EXPECT_FIT(kNumaNode, nvmlDeviceGetNumaNodeId);
#endif
  EXPECT_FIT(kEccMode, nvmlDeviceGetEccMode);
  EXPECT_FIT(kDisplayActive, nvmlDeviceGetDisplayActive);
  EXPECT_FIT(kClock, nvmlDeviceGetClockInfo);
  EXPECT_FIT(kHighestClock, nvmlDeviceGetMaxClockInfo);
  EXPECT_FIT(kTemperature, nvmlDeviceGetTemperature);
  EXPECT_FIT(kPowerLimit, nvmlDeviceGetEnforcedPowerLimit);
  EXPECT_FIT(kDefaultPowerLimit, nvmlDeviceGetPowerManagementDefaultLimit);
  EXPECT_FIT(kUtilization, nvmlDeviceGetUtilizationRates);
  EXPECT_FIT(kMemory, nvmlDeviceGetMemoryInfo_v2);
  EXPECT_FIT(kClockReasons, nvmlDeviceGetCurrentClocksThrottleReasons);
#ifdef nvmlClocksEventReasonNone
  EXPECT_FIT(kClockReasons, nvmlDeviceGetCurrentClocksEventReasons);
#endif
  EXPECT_FIT(kProcesses, nvmlDeviceGetComputeRunningProcesses_v3);
  EXPECT_FIT(kProcesses, nvmlDeviceGetComputeRunningProcesses_v2);
  EXPECT_FIT(kProcesses, nvmlDeviceGetComputeRunningProcesses);
}

}  // namespace
}  // namespace ki::nvml
