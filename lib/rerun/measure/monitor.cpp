#include "rerun/measure/monitor.h"

#include <fmt/format.h>
#include <sys/stat.h>

#include <array>
#include <thread>
#include <vector>

#include "base/wording.h"

namespace ki {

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

Figure Monitor::index() const {
  return figure(nvml::kIndex);
}

Figure Monitor::countProcesses() const {
  // Only the count is read, because the process ids mean nothing inside a container.
  unsigned count = 1024;
  std::vector<nvml::ProcessEntry> entries(count);
  if (device_ == nullptr || !call(nvml::kProcesses, device_, &count, entries.data())) return {};
  return count;
}

DeviceReading Monitor::read() const {
  // First, because it changes soonest once the device is idle.
  const Figure reasons = figure<uint64_t>(nvml::kClockReasons);
  return {.smClockMHz = figure(nvml::kClock, nvml::kSmClock),
          .memoryClockMHz = figure(nvml::kClock, nvml::kMemoryClock),
          .temperatureC = figure(nvml::kTemperature, nvml::kDieSensor),
          .powerLimitWatts = *figure(nvml::kPowerLimit) / 1000,
          .clockReasons = reasons,
          .processes = countProcesses()};
}

CardAtRest Monitor::awaitRest() const {
  // Linux gives the first PID namespace a fixed inode.
  constexpr ino_t kFirstNamespace = 0xEFFFFFFC;
  struct stat status {};
  CardAtRest card{
      .defaultPowerLimitWatts = *figure(nvml::kDefaultPowerLimit) / 1000,
      .highestSmClockMHz = figure(nvml::kHighestClock, nvml::kSmClock),
      .drivesDisplay = query<unsigned>(nvml::kDisplayActive) == nvml::kFeatureEnabled,
      .isNumaNode = query<unsigned>(nvml::kNumaNode).has_value(),
      .inPidNamespace = ::stat("/proc/self/ns/pid", &status) == 0 && status.st_ino != kFirstNamespace};
  if (const auto mode = currentMode(nvml::kEccMode)) card.ecc = *mode == nvml::kFeatureEnabled;
  // Utilisation is that of the last whole period of up to a second, so our own last round can show for two.
  for (int pauses = 0;; ++pauses) {
    if (const auto rates = query<nvml::Utilization>(nvml::kUtilization)) card.utilizationPercent = rates->gpu;
    if (const auto memory = query<nvml::Memory>(nvml::kMemory))
      card.usedBytes = static_cast<double>(memory->used);
    if (pauses == 50 || !card.describeOtherLoad()) return card;
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  }
}

std::optional<std::string> CardAtRest::describeOtherLoad() const {
  constexpr double kIdlePercent = 5;
  // A CUDA context alone takes more.
  constexpr double kIdleBytes = 256 * 0x1p20;
  std::vector<std::string> signs;
  if (utilizationPercent.orElse(0) > kIdlePercent)
    signs.push_back(fmt::format("was {:g}% busy", *utilizationPercent));
  if (usedBytes.orElse(0) > kIdleBytes && !drivesDisplay && !isNumaNode)
    signs.push_back(fmt::format("had {} MiB in use", grouped(std::round(*usedBytes / 0x1p20))));
  if (signs.empty()) return {};
  return fmt::format("before the round the card {}, so another process is using it", listOf(signs));
}

}  // namespace ki
