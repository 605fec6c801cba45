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
    devices.push_back({cells[0], cells[1], whole ? cells[0] : cells[3], whole ? "" : cells.at(4), cells[2]});
  }
  return devices;
}

const std::vector<NamedDevice>& namedDevices() {
  static const std::vector<NamedDevice> kDevices = readDeviceNames();
  return kDevices;
}

}  // namespace

const NamedDevice* findDevice(std::string_view name) {
  for (const NamedDevice& device : namedDevices()) {
    if (device.name == name) return &device;
  }
  return nullptr;
}

bool hasVariants(std::string_view product) {
  return std::ranges::any_of(namedDevices(), [&](const NamedDevice& device) {
    return device.product == product && !device.formFactor.empty();
  });
}

}  // namespace ki
