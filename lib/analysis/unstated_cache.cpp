#include "analysis/unstated_cache.h"

#include <algorithm>
#include <array>

#include "base/wording.h"

namespace ki {

bool leavesCacheUnstated(const Run& run) {
  constexpr std::array kFamilies = {kSampleListFamily, kTritonFamily, kPytestFamily, kGoogleBenchmarkFamily};
  return run.protocol() != nullptr && std::ranges::count(kFamilies, run.protocol()->family.view()) > 0;
}

std::optional<std::string> describeUnstatedCache(std::span<const AnyRun* const> runs) {
  constexpr size_t kMostNamed = 4;
  std::vector<std::string> names;
  for (const AnyRun* any : runs) {
    if (const Run* run = any->as<Run>(); run != nullptr && leavesCacheUnstated(*run))
      names.emplace_back(run->name.view());
  }
  if (names.size() < 2) return {};
  return listOf(names, "and", kMostNamed) +
         " do not say whether the cache was cold or warm, so they may have been timed in different ways";
}

}  // namespace ki
