#include <filesystem>
#include <set>

#include "base/shell.h"
#include "sources/liger/import.h"

namespace ki::liger {
namespace {

constexpr std::string_view kCsvPath = "benchmark/data/all_benchmark_data.csv";
/// The run of a row takes ten times the row's memory.
constexpr size_t kMostCsvBytes = size_t{32} << 20U;

/// Imports the one file that the registry does.
Import importMainCsv(const std::string& folder) {
  const Path file = Path(folder) / kCsvPath;
  if (!is_regular_file(file))
    throw ForeignFolder("{} is not a Liger-Kernel checkout: it has no {}", folder, kCsvPath);
  return importCsv(readFile(file, kMostCsvBytes), std::string(kCsvPath));
}

/// The CSV files beside that one, from the top of the checkout.
std::set<Path> otherCsvFiles(const Path& folder) {
  const Path data = Path(kCsvPath).parent_path();
  std::set<Path> others;
  for (const auto& entry : std::filesystem::directory_iterator(folder / data)) {
    if (entry.path().extension() == ".csv" && entry.is_regular_file())
      others.insert(data / entry.path().filename());
  }
  others.erase(kCsvPath);
  return others;
}

Import importFolder(const ImportRequest& request) {
  if (std::filesystem::is_regular_file(request.path))
    return importCsv(readFile(request.path, kMostCsvBytes), request.path);
  Import import = importMainCsv(request.path);
  for (const Path& other : otherCsvFiles(request.path)) {
    const std::string reason = fmt::format(
        "it is left out, as the registry leaves it out; import it with: kiimport liger {} --out {}",
        shellWord((request.path / other).string()), shellWord(other.stem().string() + ".jsonl"));
    import.skips.emplace_back(Skip{other, "", reason}, 0);
  }
  return import;
}

Rebuilder openFolder(const std::string& folder, const GpuTable& /*gpus*/) {
  if (!std::filesystem::is_directory(folder)) throw ForeignFolder("{} is not a folder", folder);
  Import import = importMainCsv(folder);
  if (!import.skips.empty() && import.skips[0].first.entry.empty())
    throw Error("cannot read {}: {}", folder, import.skips[0].first.describe());
  for (const Path& other : otherCsvFiles(folder)) {
    const Import more = importCsv(readFile(folder / other, kMostCsvBytes), other);
    std::ranges::copy(more.submission.runs, std::back_inserter(import.submission.runs));
  }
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
