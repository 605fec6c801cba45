#include "rerun/job/device.h"

#include <fmt/format.h>

#include "base/wording.h"
#include "model/gpus.h"

namespace ki {
namespace {

bool namesDevice(const RecordedHardware& recorded, std::string_view name) {
  if (const Gpu* card = GpuTable::builtIn()->named(name); card != nullptr && recorded.isAnyVariant)
    return std::ranges::count(GpuTable::builtIn()->candidates(recorded.product, ""), card) > 0;
  if (const Gpu* meant = GpuTable::builtIn()->meant(recorded.product, recorded.formFactor))
    return meant->name == name;
  return isSameDeviceName(recorded.product + " " + recorded.formFactor, name) ||
         (isSameDeviceName(recorded.product, name) && !GpuTable::builtIn()->hasVariants(recorded.product));
}

}  // namespace

std::string RecordedHardware::describe() const {
  return formFactor.empty() ? product : fmt::format("{} ({})", product, formFactor);
}

CardConditions readCardConditions(Node protocol, Node environment, Node run) {
  const Node policy = protocol["devicePolicy"];
  const Node settings = environment["settings"];
  CardConditions stated{
      .powerLimitWatts = settings["powerLimitWatts"].figure().orElse(policy["powerLimitWatts"].figure()),
      .askedLimitWatts = policy["powerLimitWatts"].figure(),
      .clocksLocked = policy["clocksLocked"].isTrue() || settings["clocksLocked"].isTrue()};
  if (settings["eccEnabled"].isBool()) stated.ecc = settings["eccEnabled"].isTrue();
  for (const Node measurement : run["measurements"].items()) {
    if (measurement["metric"].text() == kClockMetric && measurement["unit"].text() == kClockUnit)
      stated.smClockMHz = measurement["value"].figure();
  }
  return stated;
}

RecordedHardware hardwareNamed(std::string_view deviceName) {
  const Gpu* known = GpuTable::builtIn()->named(deviceName);
  if (known == nullptr) return {std::string(deviceName)};
  return {known->product, known->formFactor};
}

std::optional<std::string> hardwareObstacle(const RecordedHardware& recorded) {
  if (!recorded.isAnyVariant && GpuTable::builtIn()->hasVariants(recorded.product) &&
      GpuTable::builtIn()->meant(recorded.product, recorded.formFactor) == nullptr &&
      (recorded.formFactor.empty() || recorded.formFactor.starts_with("runner:"))) {
    return fmt::format("the record's {} does not say which variant it was, and they differ in speed",
                       recorded.describe());
  }
  if (recorded.count.orElse(1) > 1) {
    return fmt::format("the record ran on {} devices, and kiverify times one", grouped(*recorded.count));
  }
  return {};
}

std::optional<std::string> hardwareExcuse(const RecordedHardware& recorded) {
  if (!GpuTable::builtIn()->hasVariants(recorded.product) ||
      (!recorded.formFactor.empty() && !recorded.isAnyVariant) || recorded.memoryBytes)
    return {};
  return fmt::format(
      "the record states no form factor and no memory, so its {} may have been another variant",
      recorded.product);
}

std::optional<std::string> hardwareDifference(const RecordedHardware& recorded, const Device& device) {
  if (device.mig) return fmt::format("this {} is a MIG slice, which is only a part of a card", device.name);
  if (auto obstacle = hardwareObstacle(recorded)) return obstacle;
  if (!namesDevice(recorded, device.name)) {
    return fmt::format("the record ran on {}, and this is {}", recorded.describe(),
                       hardwareNamed(device.name).describe());
  }
  if (!namesChip(recorded.architecture, device.architecture)) {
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
