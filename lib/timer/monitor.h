#pragma once

#include <optional>
#include <string>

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

 private:
  /// Calls the first of `symbols` that NVML has, and says whether it succeeded.
  template <typename... Arguments>
  bool call(std::initializer_list<const char*> symbols, Arguments... arguments) const;

  /// The value that a device query leaves in its last argument.
  template <typename Value, typename... Arguments>
  std::optional<double> query(std::initializer_list<const char*> symbols, Arguments... arguments) const;

  std::optional<double> countProcesses() const;

  SharedLibrary library_{"libnvidia-ml.so.1"};
  bool started_ = false;
  void* device_ = nullptr;
  bool foundAsSlice_ = false;
};

}  // namespace ki::timer
