#include "catalog/device_names.h"

#include <algorithm>
#include <vector>

#include "base/embedded.h"
#include "base/strings.h"

namespace ki {
namespace {

std::vector<NamedDevice> readDeviceNames() {
  std::string_view table = embeddedFile("data/device-names.tsv");
  takeLine(table);
  std::vector<NamedDevice> devices;
  while (!table.empty()) {
    const auto cells = split(takeLine(table), '\t');
    const bool whole = cells.at(3) == "-";
    devices.push_back({cells[0], cells[1], whole ? cells[0] : cells[3], whole ? "" : cells.at(4), cells[2],
                       cells.at(5) == "-" ? "" : cells[5]});
  }
  return devices;
}

const std::vector<NamedDevice>& namedDevices() {
  static const std::vector<NamedDevice> kDevices = readDeviceNames();
  return kDevices;
}

const NamedDevice* deviceCalled(std::string_view name) {
  const auto isIt = [&](std::string_view other) { return !other.empty() && isSameDeviceName(name, other); };
  for (const NamedDevice& device : namedDevices()) {
    if (isIt(device.name) || std::ranges::any_of(split(device.otherNames, ';'), isIt)) return &device;
  }
  return nullptr;
}

}  // namespace

const NamedDevice* findDevice(std::string_view name) {
  for (const NamedDevice& device : namedDevices()) {
    if (device.name == name) return &device;
  }
  return nullptr;
}

bool isSameDeviceName(std::string_view left, std::string_view right) {
  return replaceAll(lowercase(trim(left)), "-", " ") == replaceAll(lowercase(trim(right)), "-", " ");
}

const NamedDevice* deviceMeant(std::string_view product, std::string_view formFactor) {
  if (const NamedDevice* device = deviceCalled(std::string(product).append(" ").append(formFactor)))
    return device;
  return hasVariants(product) ? nullptr : deviceCalled(product);
}

bool hasVariants(std::string_view product) {
  return std::ranges::any_of(namedDevices(), [&](const NamedDevice& device) {
    return isSameDeviceName(device.product, product) && !device.formFactor.empty();
  });
}

}  // namespace ki
