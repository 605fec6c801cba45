#include <algorithm>
#include <array>
#include <map>

#include "base/wording.h"
#include "document/json.h"
#include "document/limits.h"
#include "sources/source.h"

namespace ki {

extern const Source kKernelBench, kLiger, kFlashInfer, kNvbench, kGoogleBenchmark, kSampleList, kBenchRecord;

std::span<const Source* const> allSources() {
  static const std::array kSources = {&kNvbench, &kGoogleBenchmark, &kSampleList, &kKernelBench,
                                      &kLiger,   &kFlashInfer,      &kBenchRecord};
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
    std::vector<std::string> takers;
    for (const Source* other : sources) {
      if (std::ranges::count(other->flags, flag) > 0) takers.emplace_back(other->name);
    }
    if (!takers.empty() && std::ranges::count(takers, name) == 0)
      throw Error("{} is for kiimport {}", flag, listOf(takers, "or"));
  }
  return **found;
}

std::string sourceUsage() {
  std::vector<std::string> usages;
  for (const Source* source : allSources())
    usages.push_back(fmt::format("{} {}", source->name, source->argument));
  return listOf(usages, "or");
}

std::string splittingAdvice(size_t size, std::string_view sourceName) {
  std::vector<std::string> filters;
  for (const std::string_view flag : requireSource(sourceName, {}).flags) {
    if (flag == "--only" || flag == "--problem") filters.emplace_back(flag);
  }
  return fmt::format(
      "this submission has {}, and the registry takes {} at once; {}give --out a folder, which has a small "
      "file for each manifest",
      counted(size, "byte"), grouped(kMostSubmittedBytes),
      filters.empty() ? ""
                      : fmt::format("import it in {} or more parts with {}, or ",
                                    size / kMostSubmittedBytes + 1, listOf(filters, "or")));
}

Auditor matchImport(const Import& import) {
  const Submission& submission = import.submission;
  std::map<std::string, ManifestRef, std::less<>> named;
  for (const auto* group : {&submission.operations, &submission.workloads, &submission.implementations}) {
    for (const ManifestRef& manifest : *group) named[manifest->digest.text()] = manifest;
  }
  std::map<std::string, RunManifests> runs;
  Tree tree;
  const auto namedBy = [&](const ManifestRef& manifest, std::string_view pointer) {
    const auto found =
        manifest ? named.find(parseTrustedJson(manifest->json, tree).at(pointer).text()) : named.end();
    return found == named.end() ? nullptr : found->second;
  };
  for (const auto& [run, protocol, environment] : submission.runs) {
    tree.clear();
    const Node spec = parseTrustedJson(run->json, tree)["spec"];
    const std::string id(spec.at("/sourceNative/externalId").text());
    const ManifestRef workload = named[std::string(spec["workloadDigest"].text())];
    runs[run->digest.text()] = {namedBy(workload, "/spec/operationSpecDigest"),
                                workload,
                                named[std::string(spec["implementationDigest"].text())],
                                protocol,
                                environment,
                                run};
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
