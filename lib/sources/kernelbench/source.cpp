#include <array>
#include <filesystem>

#include "base/wording.h"
#include "sources/kernelbench/import.h"
#include "sources/kernelbench/rebuild.h"

namespace ki::kernelbench {
namespace {

constexpr std::array kFlags{kCommitFlag, kObservedAtFlag, kHostFolderFlag, kProblemFlag, kPrecisionFlag};

/// The commit in the operation that a run's workload, or else its implementation, names.
std::optional<std::string> citedCommit(const Run& run, const Catalog& catalog) {
  for (const size_t slot : {Run::kWorkload, Run::kImplementation}) {
    const Record* named = catalog.find(run.references[slot].digest);
    if (named == nullptr || !slotsOf(Kind::run)[slot].kinds.has(named->kind)) continue;
    const Record* operation = catalog.find(named->references[0].digest);
    if (operation == nullptr || operation->as<Operation>() == nullptr) continue;
    return commitCitedBy(operation->as<Operation>()->referenceUri);
  }
  return {};
}

Rebuilder openCheckout(const std::string& folder, const GpuTable& gpus) {
  return [rebuilder = std::make_shared<RunRebuilder>(folder, gpus)](const Run& run, const Catalog& catalog) {
    return rebuilder->rebuild({run.externalId, run.observedAtText, citedCommit(run, catalog), run.digest,
                               run.references[Run::kWorkload].digest,
                               run.references[Run::kImplementation].digest});
  };
}

std::optional<std::string_view> hostOf(const Run& run) {
  if (run.benchmark.empty()) return {};
  return run.benchmark.view().substr(0, run.benchmark.view().find('/'));
}

/// KernelBench's protocol states no counts. These are inferred from the history of its timing scripts.
TimingProfile timingProfile(const Run& run, std::string_view interface) {
  const std::string_view host = hostOf(run).value_or("");
  if (host == kOldHost) return {.name = std::string(host), .torch = "2.5"};
  TimingProfile profile{
      .name = std::string(kNewHost), .emptiesCache = true, .flushesL2 = true, .discarded = 1};
  if (host != profile.name) {
    profile.note = fmt::format("how the host {} was timed is not known, so the newest profile, {}, is used",
                               quote(host), profile.name);
    return profile;
  }
  profile.torch = "2.9";
  if (interface == kModes[1].interface) {
    profile.excuse =
        "KernelBench's H100_Modal job loaded all modules under one file name in reused containers, so "
        "torch.compile probably gave some of them dynamic shapes, which are slower";
  }
  return profile;
}

std::optional<ProblemManifests> describeCommitted(const std::string& path, std::string_view bytes) {
  const std::filesystem::path file = std::filesystem::weakly_canonical(path);
  const ProblemId id{file.parent_path().filename(), file.filename()};
  const std::filesystem::path top = file.parent_path().parent_path().parent_path();
  const auto git = isModulePath(file.lexically_relative(top).string()) ? Git::rootedAt(top) : std::nullopt;
  const auto commit = git ? git->resolveCommit("HEAD") : std::nullopt;
  if (!commit) return {};
  const std::vector<TreeEntry> entries = git->listTree(*commit, {id.path()});
  if (entries.size() != 1 || git->readBlobs({entries[0].blob})[0] != bytes) return {};
  const auto made = describeModule(id, *commit, bytes, kPrecisions[0]);
  if (!made) return {};
  return ProblemManifests{projectManifest(), made->operation, made->workload,
                          made->implementations.at(kModes.data())};
}

}  // namespace
}  // namespace ki::kernelbench

namespace ki {

extern const Source kKernelBench = {.name = "kernelbench",
                                    .argument = "CHECKOUT",
                                    .flags = kernelbench::kFlags,
                                    .import = kernelbench::importCheckout,
                                    .title = "KernelBench",
                                    .nativeName = kernelbench::kSourceName,
                                    .open = kernelbench::openCheckout,
                                    .hostOf = kernelbench::hostOf,
                                    .timingProfile = kernelbench::timingProfile,
                                    .describeProblem = kernelbench::describeCommitted};

}  // namespace ki
