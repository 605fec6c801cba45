#include "timer/monitor.h"

#include <array>
#include <vector>

namespace ki::timer {

template <typename... Parameters>
bool Monitor::call(const nvml::Function<Parameters...>& function,
                   std::type_identity_t<Parameters>... arguments) const {
  const auto found = library_.find<int (*)(Parameters...)>(function.symbols);
  return found != nullptr && found(arguments...) == nvml::kSuccess;
}

template <typename Value, typename Function, typename... Arguments>
std::optional<Value> Monitor::query(const Function& function, Arguments... arguments) const {
  Value value{};
  if (device_ == nullptr || !call(function, device_, arguments..., &value)) return {};
  return value;
}

std::optional<unsigned> Monitor::currentMode(const ModeQuery& function) const {
  unsigned current = 0;
  unsigned pending = 0;
  if (device_ == nullptr || !call(function, device_, &current, &pending)) return {};
  return current;
}

Monitor::Monitor(const std::string& uuid) : started_(call(nvml::kInit)) {
  const auto find = [&](const std::string& name) {
    nvml::Device device = nullptr;
    if (started_ && call(nvml::kDeviceByUuid, name.c_str(), &device)) device_ = device;
    return device_ != nullptr;
  };
  foundAsSlice_ = !find("GPU-" + uuid) && find("MIG-" + uuid);
}

Monitor::~Monitor() {
  if (started_) call(nvml::kShutdown);
}

bool Monitor::isMigSlice() const {
  // Before CUDA 11.4 a slice has its parent's UUID. On a card in MIG mode, CUDA only ever runs on a slice.
  return foundAsSlice_ || currentMode(nvml::kMigMode) == nvml::kMigEnabled;
}

std::string Monitor::driverVersion() const {
  std::array<char, nvml::kDriverVersionBytes + 1> text{};
  return started_ && call(nvml::kDriverVersion, text.data(), nvml::kDriverVersionBytes) ? text.data() : "";
}

std::optional<double> Monitor::countProcesses() const {
  // Only the count is read, because the process ids mean nothing inside a container.
  unsigned count = 1024;
  std::vector<nvml::ProcessEntry> entries(count);
  if (device_ == nullptr || !call(nvml::kProcesses, device_, &count, entries.data())) return {};
  return count;
}

DeviceState Monitor::read() const {
  DeviceState state;
  // First, because it changes soonest once the device is idle.
  state.clockReasons = query<uint64_t>(nvml::kClockReasons);
  state.smClockMHz = query<unsigned>(nvml::kClock, nvml::kSmClock);
  state.memoryClockMHz = query<unsigned>(nvml::kClock, nvml::kMemoryClock);
  state.temperatureC = query<unsigned>(nvml::kTemperature, nvml::kDieSensor);
  state.powerLimitMilliwatts = query<unsigned>(nvml::kPowerLimit);
  state.processes = countProcesses();
  return state;
}

DeviceLoad Monitor::readLoad() const {
  DeviceLoad load;
  if (const auto rates = query<nvml::Utilization>(nvml::kUtilization)) load.utilizationPercent = rates->gpu;
  if (const auto memory = query<nvml::Memory>(nvml::kMemory)) load.usedBytes = memory->used;
  return load;
}

DeviceSettings Monitor::readSettings() const {
  DeviceSettings settings{.defaultPowerLimitMilliwatts = query<unsigned>(nvml::kDefaultPowerLimit),
                          .highestSmClockMHz = query<unsigned>(nvml::kHighestClock, nvml::kSmClock),
                          .drivesDisplay = query<unsigned>(nvml::kDisplayActive) == nvml::kFeatureEnabled};
  if (const auto mode = currentMode(nvml::kEccMode)) settings.ecc = *mode == nvml::kFeatureEnabled;
  return settings;
}

}  // namespace ki::timer
