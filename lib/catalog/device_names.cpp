#include "catalog/device_names.h"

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

}  // namespace

const NamedDevice* findDevice(std::string_view name) {
  static const std::vector<NamedDevice> devices = readDeviceNames();
  for (const NamedDevice& device : devices) {
    if (device.name == name) return &device;
  }
  return nullptr;
}

}  // namespace ki
