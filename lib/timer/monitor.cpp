#include "timer/monitor.h"

#include <array>
#include <cstdint>
#include <vector>

namespace ki::timer {
namespace {

// Values of NVML's interface, whose header not every toolkit has.
constexpr int kNvmlSuccess = 0;
constexpr int kSmClock = 1;
constexpr int kMemoryClock = 2;
constexpr int kDieSensor = 0;
constexpr unsigned kMigEnabled = 1;
constexpr unsigned kDriverVersionBytes = 80;

}  // namespace

template <typename... Arguments>
bool Monitor::call(std::initializer_list<const char*> symbols, Arguments... arguments) const {
  const auto function = library_.find<int (*)(Arguments...)>(symbols);
  return function != nullptr && function(arguments...) == kNvmlSuccess;
}

template <typename Value, typename... Arguments>
std::optional<double> Monitor::query(std::initializer_list<const char*> symbols,
                                     Arguments... arguments) const {
  Value value = 0;
  if (device_ == nullptr || !call(symbols, device_, arguments..., &value)) return {};
  return static_cast<double>(value);
}

Monitor::Monitor(const std::string& uuid) : started_(call({"nvmlInit_v2"})) {
  const auto find = [&](const std::string& name) {
    void* device = nullptr;
    if (started_ && call({"nvmlDeviceGetHandleByUUID"}, name.c_str(), &device)) device_ = device;
    return device_ != nullptr;
  };
  foundAsSlice_ = !find("GPU-" + uuid) && find("MIG-" + uuid);
}

Monitor::~Monitor() {
  if (started_) call({"nvmlShutdown"});
}

bool Monitor::isMigSlice() const {
  // Before CUDA 11.4 a slice has its parent's UUID. On a card in MIG mode, CUDA only ever runs on a slice.
  unsigned current = 0;
  unsigned pending = 0;
  return foundAsSlice_ ||
         (device_ != nullptr && call({"nvmlDeviceGetMigMode"}, device_, &current, &pending) &&
          current == kMigEnabled);
}

std::string Monitor::driverVersion() const {
  std::array<char, kDriverVersionBytes + 1> text{};
  return started_ && call({"nvmlSystemGetDriverVersion"}, text.data(), kDriverVersionBytes) ? text.data()
                                                                                            : "";
}

std::optional<double> Monitor::countProcesses() const {
  // Only the count is read. The entries have had three layouts, of at most 32 bytes, and their process ids
  // mean nothing inside a container.
  unsigned count = 1024;
  std::vector<std::array<uint64_t, 8>> entries(count);
  if (device_ == nullptr ||
      !call({"nvmlDeviceGetComputeRunningProcesses_v3", "nvmlDeviceGetComputeRunningProcesses_v2",
             "nvmlDeviceGetComputeRunningProcesses"},
            device_, &count, static_cast<void*>(entries.data()))) {
    return {};
  }
  return count;
}

DeviceState Monitor::read() const {
  DeviceState state;
  // First, because it changes soonest once the device is idle.
  state.clockReasons = query<unsigned long long>(
      {"nvmlDeviceGetCurrentClocksEventReasons", "nvmlDeviceGetCurrentClocksThrottleReasons"});
  state.smClockMHz = query<unsigned>({"nvmlDeviceGetClockInfo"}, kSmClock);
  state.memoryClockMHz = query<unsigned>({"nvmlDeviceGetClockInfo"}, kMemoryClock);
  state.temperatureC = query<unsigned>({"nvmlDeviceGetTemperature"}, kDieSensor);
  state.powerLimitMilliwatts = query<unsigned>({"nvmlDeviceGetEnforcedPowerLimit"});
  state.processes = countProcesses();
  return state;
}

}  // namespace ki::timer
