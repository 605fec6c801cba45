#include <algorithm>
#include <array>
#include <filesystem>

#include "base/strings.h"
#include "document/limits.h"
#include "git/git.h"
#include "sources/flashinfer/dataset.h"

namespace ki::flashinfer {
namespace {

namespace fs = std::filesystem;

constexpr std::array kFlags{kCommitFlag};

void requireDataset(const fs::path& folder) {
  for (const char* part : {"definitions", "solutions", "traces"}) {
    if (std::error_code ignored; !is_directory(folder / part, ignored))
      throw ForeignFolder("{} is not FlashInfer-Bench's dataset: it has no {}/", folder.string(), part);
  }
}

void readFolder(const fs::path& folder, Dataset& dataset) {
  for (const auto& [part, ending, add] : {std::tuple{"definitions", ".json", &Dataset::addDefinition},
                                          {"solutions", ".json", &Dataset::addSolution},
                                          {"traces", ".jsonl", &Dataset::addTraces}}) {
    std::vector<std::string> paths;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder / part)) {
      if (entry.path().extension() == ending && entry.is_regular_file())
        paths.push_back(entry.path().lexically_relative(folder));
    }
    std::ranges::sort(paths);
    for (const std::string& path : paths) (dataset.*add)(path, readFile(folder / path, kMaxFileBytes));
  }
}

/// Empty for a folder that is no clone.
std::string headOf(const std::string& folder) {
  const std::optional<Git> git = Git::rootedAt(folder);
  return git ? git->resolveCommit("HEAD").value_or("") : "";
}

Import importDataset(const ImportRequest& request) {
  requireDataset(request.path);
  const std::string& given = request.flags.one(kCommitFlag);
  const std::string revision = given.empty() ? headOf(request.path) : given;
  if (!isCommitId(revision))
    throw Error("the records cite the dataset's revision: give --commit with all 40 of its digits");
  Collector collector;
  collector.import.commit = revision;
  Dataset dataset(revision, collector);
  readFolder(request.path, dataset);
  std::map<std::string, ManifestRef> projects;
  for (const Trace& trace : dataset.traces()) {
    ManifestRef& project = projects[trace.solution->author];
    if (!project) project = projectManifest(trace.solution->author);
    collector.addOperation(dataset.operationOf(*trace.solution));
    if (project->fault || !collector.add(trace.parts, project))
      collector.skip({trace.place, "", project->fault.value_or("it repeats an earlier trace")});
  }
  return std::move(collector.import);
}

/// Finds runs among the traces. They have no ids, so a run is the dataset's if some trace gives its digest.
class TraceFinder {
 public:
  explicit TraceFinder(const std::string& folder) : head_(headOf(folder)) {
    readFolder(folder, dataset_);
    Tree tree;
    for (const Trace& trace : dataset_.traces()) {
      tree.clear();
      byDate_.emplace(trace.parts.run->read(tree).at("/spec/observedAt").text(), &trace);
      byWorkload_.emplace(trace.parts.workload->digest, &trace);
    }
  }

  Rebuilt rebuild(const Run& run, const Catalog& catalog) {
    const Record* named = catalog.find(run.references[Run::kImplementation].digest);
    const auto* implementation = named == nullptr ? nullptr : named->as<Implementation>();
    const bool isCited = implementation != nullptr && !implementation->commit.empty();
    const std::string revision = isCited ? std::string(implementation->commit.view()) : head_;
    Rebuilt best{.failure = "no trace has its date or its workload"};
    int bestLikeness = -1;
    const auto tryAll = [&](const auto& range, int head) {
      for (auto entry = range.first; entry != range.second && bestLikeness < kSame; ++entry) {
        const int likeness = head + likenessOf(*entry->second, run, revision);
        // Traces of one instant may be alike in all but their figures.
        if (likeness < bestLikeness || (likeness == bestLikeness && head == 0)) continue;
        Rebuilt next = cite(*entry->second, run, revision, implementation != nullptr);
        bestLikeness = next.manifests.run->digest == run.digest ? kSame : likeness;
        best = std::move(next);
      }
    };
    tryAll(byDate_.equal_range(std::string(run.observedAtText.view())), 2);
    tryAll(byWorkload_.equal_range(run.references[Run::kWorkload].digest), 0);
    return best;
  }

 private:
  static constexpr int kSame = 100;

  int likenessOf(const Trace& trace, const Run& run, const std::string& revision) {
    const auto names = [&](size_t slot, const ManifestRef& made) {
      return static_cast<int>(run.references[slot].digest == made->digest);
    };
    return 2 * names(Run::kWorkload, trace.parts.workload) +
           names(Run::kEnvironment, trace.parts.environment) +
           2 * names(Run::kImplementation, dataset_.implementationOf(*trace.solution, revision));
  }

  /// The trace's run at a revision. Without the run's implementation, the right revision may not be known.
  Rebuilt cite(const Trace& trace, const Run& run, const std::string& revision, bool hasImplementation) {
    Rebuilt rebuilt{.manifests = trace.parts, .nearest = trace.place};
    RunManifests& parts = rebuilt.manifests;
    parts.implementation = dataset_.implementationOf(*trace.solution, revision);
    const Digest& claimed = run.references[Run::kImplementation].digest;
    rebuilt.partial = !hasImplementation && parts.implementation->digest != claimed;
    const Digest& cited = rebuilt.partial ? claimed : parts.implementation->digest;
    parts.run = rebound(*parts.run, Kind::implementation, cited);
    return rebuilt;
  }

  std::string head_;
  Collector ignored_;
  Dataset dataset_{std::string(40, '0'), ignored_};
  std::unordered_multimap<std::string, const Trace*> byDate_;
  std::unordered_multimap<Digest, const Trace*> byWorkload_;
};

Rebuilder openDataset(const std::string& folder, const GpuTable& /*gpus*/) {
  requireDataset(folder);
  return [finder = std::make_shared<TraceFinder>(folder)](const Run& run, const Catalog& catalog) {
    return finder->rebuild(run, catalog);
  };
}

}  // namespace
}  // namespace ki::flashinfer

namespace ki {

extern const Source kFlashInfer = {.name = "flashinfer",
                                   .argument = "DATASET",
                                   .flags = flashinfer::kFlags,
                                   .import = flashinfer::importDataset,
                                   .title = "FlashInfer-Bench",
                                   .nativeName = flashinfer::kSourceName,
                                   .open = flashinfer::openDataset};

}  // namespace ki
