#include "rerun/measure/build_cache.h"

#include <filesystem>
#include <vector>

namespace ki {
namespace {

/// Triton's tuner can keep its choices among the compiled kernels.
bool forgetTritonTuning(const std::string& cache) {
  namespace fs = std::filesystem;
  std::error_code failure;
  if (!fs::exists(cache, failure)) return !failure;
  std::vector<fs::path> choices;
  fs::recursive_directory_iterator entry(cache, failure);
  for (; !failure && entry != fs::recursive_directory_iterator(); entry.increment(failure)) {
    if (entry->path().native().ends_with(".autotune.json")) choices.push_back(entry->path());
  }
  for (const fs::path& choice : choices) {
    if (!failure) fs::remove(choice, failure);
  }
  return !failure;
}

}  // namespace

VariableChanges BuildCache::beginRound() {
  const std::string& builds = (builds_ ? *builds_ : builds_.emplace()).path();
  // Inductor's graphs hold what its tuners chose, so all of its cache is the round's. Its kernels are
  // Triton's.
  return {{"TORCHINDUCTOR_CACHE_DIR", tuning_.emplace().path()},
          {"TORCH_EXTENSIONS_DIR", builds + "/extensions"},
          {"TRITON_CACHE_DIR", builds + "/triton"},
          {"CUPY_CACHE_DIR", builds + "/cupy"},
          {"TMPDIR", builds}};
}

void BuildCache::endRound(bool finished) {
  tuning_.reset();
  if (!finished || !forgetTritonTuning(builds_->path() + "/triton")) builds_.reset();
}

}  // namespace ki
