#include <filesystem>

#include "sources/liger/import.h"

namespace ki::liger {
namespace {

constexpr std::string_view kCsvPath = "benchmark/data/all_benchmark_data.csv";

Import importFolder(const ImportRequest& request) {
  if (std::filesystem::is_regular_file(request.path)) return importCsv(readFile(request.path), request.path);
  const Path file = Path(request.path) / kCsvPath;
  if (!is_regular_file(file))
    throw ForeignFolder("{} is not a Liger-Kernel checkout: it has no {}", request.path, kCsvPath);
  return importCsv(readFile(file), std::string(kCsvPath));
}

Rebuilder openFolder(const std::string& folder, const GpuTable& /*gpus*/) {
  if (!std::filesystem::is_directory(folder)) throw ForeignFolder("{} is not a folder", folder);
  const Import import = importFolder({.path = folder});
  if (!import.skips.empty() && import.skips[0].first.entry.empty())
    throw Error("cannot read {}: {}", folder, import.skips[0].first.describe());
  return matchImport(import);
}

}  // namespace
}  // namespace ki::liger

namespace ki {

extern const Source kLiger = {.name = "liger",
                              .argument = "CHECKOUT",
                              .import = liger::importFolder,
                              .title = "Liger-Kernel",
                              .nativeName = liger::kSourceName,
                              .open = liger::openFolder};

}  // namespace ki
