#include "rerun/record/bundling.h"

#include <set>

#include "base/file.h"
#include "base/paths.h"
#include "base/strings.h"
#include "identity/tree_digest.h"
#include "rerun/runners/runner.h"

namespace ki {
namespace {

constexpr size_t kMostBundledFiles = 5000;
constexpr uintmax_t kMostBundledBytes = uintmax_t{1} << 30U;

std::set<std::string_view> wordsOfImports(std::string_view text) {
  std::set<std::string_view> words;
  for (bool continues = false; !text.empty();) {
    std::string_view line = takeLine(text);
    if (!continues && !contains(line, "import")) continue;
    continues = line.ends_with('\\');
    while (!line.empty()) {
      const size_t end = std::min(line.find_first_of(" \t.,;:()\\\"'"), line.size());
      words.insert(line.substr(0, end));
      line.remove_prefix(std::min(end + 1, line.size()));
    }
  }
  return words;
}

/// Finding the files costs one more compilation and call, which is saved where the text cannot lead to one.
bool mayLoadNeighbours(const Job& job) {
  const std::string& text = job.code.text();
  const auto has = [&](std::string_view part) { return contains(text, part); };
  if (std::ranges::any_of(
          std::array{"__file__", "import_module", "__import__", "from .", "include \"", "include\""}, has))
    return true;
  const std::set<std::string_view> words = wordsOfImports(text);
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(job.code.folder() + ".", ignored)) {
    const std::string name = entry.path().filename();
    if (name == job.code.entry || (job.form == kTaskForm && job.reference.code->files.contains(name)))
      continue;
    if (words.contains(name.substr(0, name.find('.'))) && !name.starts_with('.')) return true;
    if (has("<" + name + (entry.is_directory(ignored) ? "/" : ">"))) return true;
  }
  return false;
}

}  // namespace

Expected<Bundle> findBundle(Job job, Supervisor& supervisor) {
  Bundle bundle = job.code;
  if (!mayLoadNeighbours(job)) return bundle;
  job.code.isInPlace = true;
  const Expected<std::vector<std::string>> loaded = findRunner(job.interface)->listFiles(job, supervisor);
  if (!loaded) return tl::unexpected(loaded.error());
  uintmax_t bytes = 0;
  for (const std::string& file : *loaded) {
    const std::string name = normalPath(file);
    if (bundle.files.contains(name) || (job.form == kTaskForm && job.reference.code->files.contains(name)))
      continue;
    const std::string path = normalPath(Path(bundle.folder()) / name);
    if (!isBundledPath(name)) return tl::unexpected(refusalOfStray(path));
    bytes += std::filesystem::file_size(path);
    if (bundle.files.size() == kMostBundledFiles || bytes > kMostBundledBytes) {
      return failWith(Reason::sourceMissing,
                      fmt::format("{} loads over {} files or {} GiB from its folder, which no record holds",
                                  bundle.path, kMostBundledFiles, kMostBundledBytes >> 30U));
    }
    bundle.files.emplace(name, readFile(path));
  }
  return bundle;
}

}  // namespace ki
