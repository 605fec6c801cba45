#include <algorithm>
#include <array>
#include <map>

#include "base/strings.h"
#include "base/wording.h"
#include "document/limits.h"
#include "sources/source.h"

namespace ki {

extern const Source kKernelBench, kLiger, kFlashInfer, kNvbench, kGoogleBenchmark, kTritonReport,
    kPytestBenchmark, kSampleList, kBenchRecord;

std::span<const Source* const> allSources() {
  static const std::array kSources = {&kNvbench,         &kGoogleBenchmark, &kTritonReport,
                                      &kPytestBenchmark, &kSampleList,      &kKernelBench,
                                      &kLiger,           &kFlashInfer,      &kBenchRecord};
  return kSources;
}

bool Source::takes(std::string_view flag) const {
  return std::ranges::count(flags, flag, &SourceFlag::name) > 0;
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
    std::vector<std::string> takers;
    for (const Source* other : sources) {
      if (other->takes(flag)) takers.emplace_back(other->name);
    }
    if (!takers.empty() && !(*found)->takes(flag))
      throw Error("{} is for kiimport {}", flag, listOf(takers, "or"));
  }
  return **found;
}

std::vector<std::pair<SourceFlag, std::string>> allSourceFlags() {
  std::vector<std::pair<SourceFlag, std::string>> all;
  for (const Source* source : allSources()) {
    for (const SourceFlag& flag : source->flags) {
      const auto known = std::ranges::find(all, flag.name, [](const auto& one) { return one.first.name; });
      if (known == all.end()) {
        all.emplace_back(flag, flag.help);
      } else if (!contains(known->second, flag.help)) {
        known->second.append("; ").append(flag.help);
      }
    }
  }
  return all;
}

std::string sourceUsage() {
  std::vector<std::string> usages;
  for (const Source* source : allSources())
    usages.push_back(fmt::format("{} {}", source->name, source->argument));
  return listOf(usages, "or");
}

std::string splittingAdvice(size_t size, const Source& source) {
  std::vector<std::string> filters;
  for (const SourceFlag& flag : source.flags) {
    if (flag.use == SourceFlag::Use::filter) filters.emplace_back(flag.name);
  }
  return fmt::format(
      "this submission has {}, and the registry takes {} at once; {}give --out a folder, which has a small "
      "file for each manifest",
      counted(size, "byte"), grouped(kMostSubmittedBytes),
      filters.empty() ? ""
                      : fmt::format("import it in {} or more parts with {}, or ",
                                    size / kMostSubmittedBytes + 1, listOf(filters, "or")));
}

Rebuilder matchImport(const Import& import) {
  std::map<std::string, RunManifests> runs;
  Tree tree;
  for (const RunManifests& parts : import.submission.runs) {
    tree.clear();
    runs[parts.run->digest.text()] = parts;
    const std::string id(parts.run->read(tree).at("/spec/sourceNative/externalId").text());
    if (!id.empty()) runs.try_emplace("id:" + id, parts);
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
