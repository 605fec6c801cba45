#include "lint/rebuilding.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "lint/source_differences.h"

namespace ki {
namespace {

/// Adds the rebuilt manifests that the run refers to, directly or not, and that the catalog lacks.
void addMissing(const Run& run, const RunManifests& rebuilt, const Catalog& catalog,
                std::map<Digest, ManifestRef>& missing) {
  const auto isNamed = [&](const ManifestRef& made) {
    return made && std::any_of(run.references.begin(), run.references.end(),
                               [&](const Reference& reference) { return reference.digest == made->digest; });
  };
  const auto add = [&](const ManifestRef& made) {
    if (catalog.find(made->digest) == nullptr) missing.emplace(made->digest, made);
  };
  for (const ManifestRef& made :
       {rebuilt.workload, rebuilt.implementation, rebuilt.protocol, rebuilt.environment}) {
    if (isNamed(made)) add(made);
  }
  if (isNamed(rebuilt.workload) || isNamed(rebuilt.implementation)) add(rebuilt.operation);
}

struct OpenFolder {
  const Source* source;
  std::string path;
  Rebuilder rebuild;
  /// The rebuilt manifests that its runs name, and that no file holds.
  std::map<Digest, ManifestRef> missing;
};

std::vector<OpenFolder> openFolders(const SourceFolders& folders, const GpuTable& gpus) {
  std::vector<OpenFolder> opened;
  for (const std::string& path : folders.paths) {
    std::vector<std::string> obstacles;
    const size_t before = opened.size();
    for (const Source* source : allSources()) {
      try {
        if (source->open != nullptr) opened.push_back({source, path, source->open(path, gpus)});
      } catch (const ForeignFolder& foreign) {
        obstacles.emplace_back(foreign.what());
      }
    }
    if (opened.size() == before && !folders.mayBeForeign) throw Error("{}", fmt::join(obstacles, "; "));
  }
  return opened;
}

/// Of several folders of one source, the one that says the most of a run counts, and then the first.
int closenessOf(const Rebuilt& rebuilt, const Run& run) {
  if (rebuilt.failure) return 0;
  if (rebuilt.manifests.run->digest != run.digest) return 2;
  return rebuilt.partial ? 1 : rebuilt.timedAt.empty() ? 3 : 4;
}

}  // namespace

std::shared_ptr<const SourceEvidence> rebuildRuns(const SourceFolders& folders, const GpuTable& gpus,
                                                  const Catalog* base, Catalog& catalog,
                                                  const LoadOptions& options) {
  std::vector<OpenFolder> opened = openFolders(folders, gpus);
  if (opened.empty()) return nullptr;
  auto evidence = std::make_shared<SourceEvidence>();
  for (const Run* run : catalog.all<Run>(true)) {
    OpenFolder* best = nullptr;
    Rebuilt rebuilt;
    for (OpenFolder& folder : opened) {
      if (folder.source != sourceNamedBy(*run)) continue;
      Rebuilt next = folder.rebuild(*run, catalog);
      if (best != nullptr && closenessOf(next, *run) <= closenessOf(rebuilt, *run)) continue;
      best = &folder;
      rebuilt = std::move(next);
    }
    if (best == nullptr) continue;
    addMissing(*run, rebuilt.manifests, catalog, best->missing);
    evidence->runs[run->digest] = {rebuilt, differencesFromTwin(*run, rebuilt.manifests, catalog),
                                   best->path};
  }
  for (OpenFolder& folder : opened) {
    std::erase_if(folder.missing, [&](const auto& entry) {
      const Record* held = base == nullptr ? nullptr : base->find(entry.first);
      return held != nullptr && held->linted;
    });
    if (folder.missing.empty()) continue;
    std::string lines;
    for (const auto& [digest, made] : folder.missing) lines += made->json + "\n";
    catalog.load(
        {Input::fromText(fmt::format("<rebuilt from {}>.jsonl", folder.source->title), std::move(lines))},
        false, options);
  }
  return evidence;
}

}  // namespace ki
