#include "rerun/device.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/wording.h"

namespace ki {
namespace {

struct DeviceName {
  std::string_view name;
  std::string_view product;
  std::string_view formFactor;
};

/// Products whose variants differ in speed. No name is ever matched in part.
constexpr std::array<DeviceName, 3> kDeviceNames{{
    {"NVIDIA H100 80GB HBM3", "NVIDIA H100", "80GB HBM3"},
    {"NVIDIA H100 PCIe", "NVIDIA H100", "PCIe"},
    {"NVIDIA A100-SXM4-80GB", "NVIDIA A100", "SXM4-80GB"},
}};

}  // namespace

std::string RecordedHardware::describe() const {
  return formFactor.empty() ? product : fmt::format("{} ({})", product, formFactor);
}

Device readDevice(Node description) {
  const auto number = [&](std::string_view key) { return description[key].figure().orElse(0); };
  return {.name = std::string(description["name"].text()),
          .uuid = std::string(description["uuid"].text()),
          .architecture = fmt::format("sm_{:.0f}{:.0f}", number("major"), number("minor")),
          .memoryBytes = number("memoryBytes"),
          .peakBytesPerSecond = number("peakBytesPerSecond"),
          .mig = description["mig"].isTrue(),
          .driver = std::string(description["driver"].text())};
}

RecordedHardware hardwareNamed(std::string_view deviceName) {
  for (const DeviceName& known : kDeviceNames) {
    if (known.name == deviceName) return {std::string(known.product), std::string(known.formFactor)};
  }
  return {std::string(deviceName)};
}

std::optional<std::string> hardwareObstacle(const RecordedHardware& recorded) {
  const bool hasVariants =
      std::any_of(kDeviceNames.begin(), kDeviceNames.end(),
                  [&](const DeviceName& known) { return known.product == recorded.product; });
  if (hasVariants && (recorded.formFactor.empty() || recorded.formFactor.starts_with("runner:"))) {
    return fmt::format("the record's {} does not say which variant it was, and they differ in speed",
                       recorded.describe());
  }
  if (recorded.count.orElse(1) > 1) {
    return fmt::format("the record ran on {} devices, and kiverify times one", grouped(*recorded.count));
  }
  return {};
}

std::optional<std::string> hardwareDifference(const RecordedHardware& recorded, const Device& device) {
  if (device.mig) return fmt::format("this {} is a MIG slice, which is only a part of a card", device.name);
  if (auto obstacle = hardwareObstacle(recorded)) return obstacle;
  const RecordedHardware local = hardwareNamed(device.name);
  const bool sameVariant = recorded.product == local.product && recorded.formFactor == local.formFactor;
  if (recorded.product != device.name && !sameVariant) {
    return fmt::format("the record ran on {}, and this is {}", recorded.describe(), local.describe());
  }
  // The suffix of sm_90a or sm_100f names a compiler target of the same chip.
  const std::string_view chip =
      std::string_view(recorded.architecture).substr(0, recorded.architecture.find_last_not_of("af") + 1);
  if (chip != device.architecture) {
    return fmt::format("the record's architecture is {}, and this {} is {}", recorded.architecture,
                       device.name, device.architecture);
  }
  // Some cards come with two sizes of memory under one name. ECC and the driver hold back far less.
  const double share = recorded.memoryBytes.orElse(device.memoryBytes) / device.memoryBytes;
  if (share < 0.8 || share > 1.25) {
    return fmt::format("the record's {} had {:.0f} GiB of memory, and this one has {:.0f} GiB", device.name,
                       *recorded.memoryBytes / 0x1p30, device.memoryBytes / 0x1p30);
  }
  return {};
}

}  // namespace ki
