#pragma once

#include <optional>
#include <string>
#include <type_traits>

#include "timer/nvml_interface.h"
#include "timer/shared_library.h"

namespace ki::timer {

/// One reading of NVML. What the device does not report is absent.
struct DeviceState {
  std::optional<double> smClockMHz;
  std::optional<double> memoryClockMHz;
  std::optional<double> temperatureC;
  std::optional<double> powerLimitMilliwatts;
  /// NVML's bit mask of reasons for lowered clocks.
  std::optional<double> clockReasons;
  /// Processes with a compute context, ours included.
  std::optional<double> processes;
};

/// What all processes together ask of the device, whether or not NVML lists them.
struct DeviceLoad {
  std::optional<double> utilizationPercent;
  std::optional<double> usedBytes;
};

struct DeviceSettings {
  std::optional<double> defaultPowerLimitMilliwatts;
  std::optional<double> highestSmClockMHz;
  std::optional<bool> ecc;
  bool drivesDisplay = false;
};

/// NVML's view of one device. NVML is optional, so nothing here throws.
class Monitor {
 public:
  /// NVML numbers devices otherwise than CUDA does, so the device is named by its bare UUID.
  explicit Monitor(const std::string& uuid);
  Monitor(const Monitor&) = delete;
  Monitor& operator=(const Monitor&) = delete;
  ~Monitor();

  bool foundDevice() const { return device_ != nullptr; }
  bool isMigSlice() const;
  /// Such as "580.65.06", or empty.
  std::string driverVersion() const;
  DeviceState read() const;
  DeviceLoad readLoad() const;
  DeviceSettings readSettings() const;

 private:
  using ModeQuery = nvml::Function<nvml::Device, unsigned*, unsigned*>;

  /// Says whether NVML has the function, and it succeeded.
  template <typename... Parameters>
  bool call(const nvml::Function<Parameters...>& function,
            std::type_identity_t<Parameters>... arguments) const;

  /// The value that a device query leaves in its last argument.
  template <typename Value, typename Function, typename... Arguments>
  std::optional<Value> query(const Function& function, Arguments... arguments) const;

  std::optional<unsigned> currentMode(const ModeQuery& function) const;
  std::optional<double> countProcesses() const;

  SharedLibrary library_{"libnvidia-ml.so.1"};
  bool started_ = false;
  nvml::Device device_ = nullptr;
  bool foundAsSlice_ = false;
};

}  // namespace ki::timer
