#pragma once

#include <optional>
#include <string>
#include <type_traits>

#include "rerun/measure/nvml_interface.h"
#include "rerun/measure/round.h"
#include "timer/shared_library.h"

namespace ki {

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
  Figure index() const;
  DeviceReading read() const;
  /// Waits up to 2.5 s for the card to be idle.
  CardAtRest awaitRest() const;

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
  template <typename Value = unsigned, typename Function, typename... Arguments>
  Figure figure(const Function& function, Arguments... arguments) const {
    const std::optional<Value> value = query<Value>(function, arguments...);
    return value ? static_cast<double>(*value) : Figure();
  }
  Figure countProcesses() const;

  timer::SharedLibrary library_{"libnvidia-ml.so.1"};
  bool started_ = false;
  nvml::Device device_ = nullptr;
  bool foundAsSlice_ = false;
};

}  // namespace ki
