#include "sources/timing_files/selection.h"

#include <algorithm>

#include "base/error.h"
#include "base/strings.h"
#include "base/wording.h"

namespace ki {
namespace {

std::string namesOf(const std::vector<const Benchmark*>& benchmarks) {
  std::vector<std::string> names(benchmarks.size());
  std::ranges::transform(benchmarks, names.begin(),
                         [](const Benchmark* one) { return '"' + one->name + '"'; });
  return listOf(names);
}

}  // namespace

std::vector<const Benchmark*> selectBenchmarks(const BenchmarkFile& file,
                                               const std::vector<std::string>& only, bool justOne) {
  std::vector<const Benchmark*> all;
  std::vector<const Benchmark*> kept;
  std::vector<const Benchmark*> named;
  for (const Benchmark& benchmark : file.benchmarks) {
    all.push_back(&benchmark);
    if (!std::ranges::all_of(only, [&](const std::string& text) { return contains(benchmark.name, text); }))
      continue;
    kept.push_back(&benchmark);
    if (std::ranges::count(only, benchmark.name) > 0) named.push_back(&benchmark);
  }
  if (kept.empty()) throw Error("--only leaves no benchmark; the file has {}", namesOf(all));
  if (!justOne || kept.size() == 1) return kept;
  if (named.size() == 1) return named;
  // There is nothing to choose, and each has its reason.
  if (std::ranges::none_of(kept, [](const Benchmark* one) { return one->times.has_value(); })) return kept;
  throw Error("one benchmark must be left for this workload; choose among {} with --only", namesOf(kept));
}

}  // namespace ki
