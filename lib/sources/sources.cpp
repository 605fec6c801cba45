#include <algorithm>
#include <array>
#include <map>

#include "base/wording.h"
#include "document/json.h"
#include "sources/source.h"

namespace ki {

extern const Source kKernelBench, kBenchRecord;

std::span<const Source* const> allSources() {
  static const std::array kSources = {&kKernelBench, &kBenchRecord};
  return kSources;
}

const Source* sourceNamedBy(const Run& run) {
  for (const Source* source : allSources()) {
    if (!run.source.empty() && run.source == source->nativeName) return source;
  }
  return nullptr;
}

bool isImported(const Run& run) {
  using Pair = std::pair<std::string_view, std::string_view>;
  constexpr std::array kSourcesAndFamilies = {
      Pair{"kernelbench", "kernelbench_baseline_timing"}, Pair{"gpumode-kernelbot", "gpumode_kernelbot"},
      Pair{"flashinfer-bench", "flashinfer_bench_trace"}, Pair{"sol-execbench", "sol_execbench_leaderboard"},
      Pair{"sol-execbench", "sol_execbench_trace"},       Pair{"liger-kernel-bench", "liger_kernel_bench"}};
  return std::ranges::any_of(kSourcesAndFamilies, [&](const Pair& pair) {
    return run.source == pair.first && (run.protocol() == nullptr || run.protocol()->family == pair.second);
  });
}

std::optional<std::string_view> nativeHostOf(const Run& run) {
  const Source* source = sourceNamedBy(run);
  return source != nullptr && source->hostOf != nullptr ? source->hostOf(run) : std::nullopt;
}

const Source& requireSource(std::string_view name, const std::vector<std::string>& givenFlags) {
  const auto sources = allSources();
  const auto found = std::ranges::find(sources, name, &Source::name);
  if (found == sources.end()) {
    std::vector<std::string> names;
    for (const Source* source : sources) names.emplace_back(source->name);
    throw Error("the source is {}, not {}", listOf(names, "or"), quote(name));
  }
  for (const std::string_view flag : givenFlags) {
    for (const Source* other : sources) {
      if (std::ranges::count(other->flags, flag) > std::ranges::count((*found)->flags, flag))
        throw Error("{} are for kiimport {}", listOf({other->flags.begin(), other->flags.end()}),
                    other->name);
    }
  }
  return **found;
}

std::string sourceUsage() {
  std::vector<std::string> usages;
  for (const Source* source : allSources())
    usages.push_back(fmt::format("{} {}", source->name, source->argument));
  return listOf(usages, "or");
}

Auditor matchImport(const Import& import) {
  std::map<std::string, RunManifests> runs;
  Tree tree;
  for (const auto& [run, protocol, environment] : import.submission.runs) {
    tree.clear();
    const std::string id(parseTrustedJson(run->json, tree).at("/spec/sourceNative/externalId").text());
    runs[run->digest.text()] = {.protocol = protocol, .environment = environment, .run = run};
    if (!id.empty()) runs.try_emplace("id:" + id, runs[run->digest.text()]);
  }
  return [runs = std::move(runs), commit = import.commit](const Run& run,
                                                          const Catalog& /*catalog*/) -> Rebuilt {
    for (const std::string& key : {run.digest.text(), fmt::format("id:{}", run.externalId)}) {
      if (const auto found = runs.find(key); found != runs.end())
        return {.commit = commit, .manifests = found->second};
    }
    return {commit, "it gives no such run"};
  };
}

std::string Skip::describe() const {
  return entry.empty() ? fmt::format("{}: {}", path, reason) : fmt::format("{}: {}: {}", path, entry, reason);
}

}  // namespace ki
