#include "catalog/gpus.h"

#include "base/embedded.h"
#include "base/number.h"
#include "base/strings.h"

namespace ki {
namespace {

std::vector<Gpu> readGpuTable() {
  std::vector<Gpu> gpus;
  std::string_view text = embeddedFile("data/gpus.tsv");
  takeLine(text);
  while (!text.empty()) {
    const std::vector<std::string_view> cells = split(takeLine(text), '\t');
    const auto scaled = [&](size_t column, double unit) { return parseDecimal(cells.at(column)) * unit; };
    gpus.push_back({cells.at(0), cells.at(1), cells.at(2), cells.at(3), scaled(4, 1e9),
                    scaled(5, 1024 * 1024), scaled(6, 1e12), scaled(7, 1e12),
                    scaled(cells.at(8) == "-" ? 7 : 8, 1e12)});
  }
  return gpus;
}

}  // namespace

const Gpu* findGpu(const Environment& environment) {
  static const std::vector<Gpu> kGpus = readGpuTable();
  const Gpu* general = nullptr;
  for (const Gpu& gpu : kGpus) {
    if (environment.product != gpu.product) continue;
    if (environment.formFactor == gpu.formFactor) return &gpu;
    if (gpu.formFactor == "*") general = &gpu;
  }
  return general;
}

}  // namespace ki
