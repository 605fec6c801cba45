#include "model/gpus.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/embedded.h"
#include "base/strings.h"
#include "base/wording.h"
#include "model/gpu_file.h"

namespace ki {
namespace {

/// How many of a name's variant words a row has under any of its spellings. Nothing for another model.
std::optional<size_t> likeness(const Gpu& gpu, const GpuName& name) {
  if (std::ranges::find(gpu.spellings, name.model, &GpuName::model) == gpu.spellings.end()) return {};
  return std::ranges::count_if(name.variant, [&](const std::string& word) {
    return std::ranges::any_of(
        gpu.spellings, [&](const GpuName& own) { return std::ranges::binary_search(own.variant, word); });
  });
}

bool covers(const Gpu& gpu, const GpuName& name) {
  return likeness(gpu, name) == name.variant.size();
}

const std::vector<Gpu>& builtInRows() {
  static const std::vector<Gpu> kRows = [] {
    std::vector<Gpu> rows;
    for (GpuRow& row : readGpuFile("data/gpus.tsv", embeddedFile("data/gpus.tsv")))
      rows.push_back(std::move(row.gpu));
    return rows;
  }();
  return kRows;
}

}  // namespace

void GpuPeaks::widen(const GpuPeaks& other) {
  for (const auto figure : {&GpuPeaks::bytesPerSecond, &GpuPeaks::cacheBytes, &GpuPeaks::peak16,
                            &GpuPeaks::peak8, &GpuPeaks::peak4})
    this->*figure = std::max(this->*figure, other.*figure);
}

const std::shared_ptr<const GpuTable>& GpuTable::builtIn() {
  static const auto kTable = std::make_shared<const GpuTable>();
  return kTable;
}

const std::vector<Gpu>& GpuTable::rows() const {
  return extendedRows_.empty() ? builtInRows() : extendedRows_;
}

std::shared_ptr<const GpuTable> GpuTable::extended(std::string_view path, std::string_view text,
                                                   std::vector<std::string>& notes) const {
  auto table = std::make_shared<GpuTable>();
  table->extendedRows_ = rows();
  for (GpuRow& row : readGpuFile(path, text)) {
    const auto replaced = std::ranges::find_if(builtInRows(), [&](const Gpu& known) {
      return std::ranges::any_of(row.gpu.spellings, [&](const GpuName& name) { return covers(known, name); });
    });
    if (replaced == builtInRows().end()) {
      table->extendedRows_.push_back(std::move(row.gpu));
    } else {
      notes.push_back(fmt::format("{}:{}: {} is left out, as it would replace the built-in {}", path,
                                  row.line, quote(row.gpu.name), replaced->name));
    }
  }
  return table;
}

const Gpu* GpuTable::named(std::string_view name) const {
  const auto found = std::ranges::find(rows(), name, &Gpu::name);
  return found == rows().end() ? nullptr : &*found;
}

std::vector<const Gpu*> GpuTable::candidates(std::string_view product, std::string_view formFactor) const {
  const GpuName name(product, formFactor);
  const size_t builtInCount = builtInRows().size();
  std::vector<const Gpu*> found;
  size_t most = 0;
  for (size_t index = 0; index < rows().size(); ++index) {
    const auto shared = likeness(rows()[index], name);
    if (!shared || *shared < most) continue;
    if (*shared > most) found.clear();
    most = *shared;
    // A user's row that fits no better than a built-in one has no say.
    if (index < builtInCount || found.empty() || found.front() >= rows().data() + builtInCount)
      found.push_back(&rows()[index]);
  }
  return found;
}

const Gpu* GpuTable::meant(std::string_view product, std::string_view formFactor) const {
  const GpuName name(product, formFactor);
  if (name.variant.empty() && !formFactor.empty() && hasVariants(product)) return nullptr;
  std::vector<const Gpu*> found = candidates(product, formFactor);
  std::erase_if(found, [&](const Gpu* gpu) { return !covers(*gpu, name); });
  if (found.size() > 1) {
    std::erase_if(found, [&](const Gpu* gpu) { return gpu->spellings.front().variant != name.variant; });
  }
  return found.size() == 1 ? found.front() : nullptr;
}

bool GpuTable::hasVariants(std::string_view product) const {
  const GpuName name(product);
  return name.variant.empty() && std::ranges::any_of(rows(), [&](const Gpu& gpu) {
           return !gpu.formFactor.empty() && gpu.spellings.front().model == name.model;
         });
}

GpuPeaks GpuTable::best() const {
  GpuPeaks peaks;
  for (const Gpu& gpu : rows()) peaks.widen(gpu.peaks);
  return peaks;
}

bool isSameDeviceName(std::string_view left, std::string_view right) {
  return replaceAll(lowercase(trim(left)), "-", " ") == replaceAll(lowercase(trim(right)), "-", " ");
}

}  // namespace ki
