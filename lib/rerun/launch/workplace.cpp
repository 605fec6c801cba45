#include "rerun/launch/workplace.h"

#include "base/strings.h"

namespace ki {

std::string Workplace::lay(const std::string& name, const Bundle& bundle) {
  const std::filesystem::path folder = name;
  if (bundle.isInPlace) return std::filesystem::absolute(bundle.path);
  if (exists(path() / folder / bundle.entry)) return path() / folder / bundle.entry;
  for (const auto& [file, bytes] : bundle.files) folder_.write((folder / file).string(), bytes);
  const std::string origin = bundle.folder();
  // A compiler is given paths from the scratch folder.
  for (const std::string& top : {path(), std::string("..")}) {
    origins_.emplace_back(top / folder / bundle.entry, bundle.path);
    origins_.emplace_back(top / folder / "", origin);
  }
  return path() / folder / bundle.entry;
}

Variables Workplace::beginRound() const {
  std::filesystem::create_directories(scratch());
  return {{"TORCHINDUCTOR_CACHE_DIR", scratch() + "/inductor"},
          {"TORCH_EXTENSIONS_DIR", scratch() + "/extensions"},
          {"TRITON_CACHE_DIR", scratch() + "/triton"},
          {"CUPY_CACHE_DIR", scratch() + "/cupy"},
          {"TMPDIR", scratch()}};
}

void Workplace::endRound(bool hasFailed) const {
  namespace fs = std::filesystem;
  // Inductor's graphs hold what its tuners chose, and Triton's tuner keeps its choices among the kernels.
  std::vector<fs::path> stale{hasFailed ? scratch() : scratch() + "/inductor"};
  std::error_code failure;
  // The code could have left a link to any folder.
  if (fs::is_symlink(scratch() + "/triton", failure)) fs::remove(scratch() + "/triton", failure);
  fs::recursive_directory_iterator entry(scratch() + "/triton", failure);
  for (; !failure && entry != fs::recursive_directory_iterator(); entry.increment(failure)) {
    if (entry->path().native().ends_with(".autotune.json")) stale.push_back(entry->path());
  }
  for (const fs::path& one : stale) fs::remove_all(one, failure);
}

std::string Workplace::inAuthorsPaths(std::string text) const {
  for (const auto& [copy, original] : origins_) text = replaceAll(text, copy, original);
  return text;
}

}  // namespace ki
