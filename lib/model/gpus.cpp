#include "model/gpus.h"

#include <algorithm>
#include <vector>

#include "base/embedded.h"
#include "base/number.h"
#include "base/strings.h"

namespace ki {
namespace {

std::vector<Gpu> readGpuTable() {
  std::string_view table = embeddedFile("data/gpus.tsv");
  takeLine(table);
  std::vector<Gpu> devices;
  while (!table.empty()) {
    const auto cells = split(takeLine(table), '\t');
    const bool whole = cells.at(3) == "-";
    const auto scaled = [&](size_t column, double unit) {
      return cells.at(column) == "-" ? 0 : parseDecimal(cells[column]) * unit;
    };
    devices.push_back({cells[0], cells[1], whole ? cells[0] : cells[3], whole ? "" : cells.at(4), cells[2],
                       cells.at(5) == "-" ? "" : cells[5], scaled(6, 1e9), scaled(7, 1024 * 1024),
                       scaled(8, 1e12), scaled(9, 1e12), scaled(cells.at(10) == "-" ? 9 : 10, 1e12)});
  }
  return devices;
}

const std::vector<Gpu>& allGpus() {
  static const std::vector<Gpu> kDevices = readGpuTable();
  return kDevices;
}

const Gpu* deviceCalled(std::string_view name) {
  const auto isIt = [&](std::string_view other) { return !other.empty() && isSameDeviceName(name, other); };
  for (const Gpu& device : allGpus()) {
    if (isIt(device.name) || std::ranges::any_of(split(device.otherNames, ';'), isIt)) return &device;
  }
  return nullptr;
}

}  // namespace

const Gpu* findGpu(const Environment& environment) {
  const Gpu* first = nullptr;
  for (const Gpu& gpu : allGpus()) {
    if (environment.product != gpu.product || gpu.bytesPerSecond == 0) continue;
    if (environment.formFactor == gpu.formFactor) return &gpu;
    if (first == nullptr) first = &gpu;
  }
  return first;
}

const Gpu* findDevice(std::string_view name) {
  for (const Gpu& device : allGpus()) {
    if (device.name == name) return &device;
  }
  return nullptr;
}

bool isSameDeviceName(std::string_view left, std::string_view right) {
  return replaceAll(lowercase(trim(left)), "-", " ") == replaceAll(lowercase(trim(right)), "-", " ");
}

const Gpu* deviceMeant(std::string_view product, std::string_view formFactor) {
  if (const Gpu* device = deviceCalled(std::string(product).append(" ").append(formFactor))) return device;
  return hasVariants(product) ? nullptr : deviceCalled(product);
}

bool hasVariants(std::string_view product) {
  return std::ranges::any_of(allGpus(), [&](const Gpu& device) {
    return isSameDeviceName(device.product, product) && !device.formFactor.empty();
  });
}

}  // namespace ki
