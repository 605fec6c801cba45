#include "lint/source.h"

#include <algorithm>
#include <map>

#include "lint/source_differences.h"

namespace ki {
namespace {

/// The commit in the operation that a run's workload, or else its implementation, names.
std::optional<std::string> citedCommit(const Run& run, const Catalog& catalog) {
  for (const size_t slot : {Run::kWorkload, Run::kImplementation}) {
    const Record* named = catalog.find(run.references[slot].digest);
    if (named == nullptr || !slotsOf(Kind::run)[slot].kinds.has(named->kind)) continue;
    const Record* operation = catalog.find(named->references[0].digest);
    if (operation == nullptr || operation->as<Operation>() == nullptr) continue;
    return kernelbench::commitCitedBy(operation->as<Operation>()->referenceUri);
  }
  return {};
}

/// Adds the rebuilt manifests that the run refers to, directly or not, and that the catalog lacks.
void addMissing(const Run& run, const kernelbench::RunManifests& rebuilt, const Catalog& catalog,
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

}  // namespace

std::shared_ptr<const SourceEvidence> gatherSource(const std::string& checkout, Catalog& catalog,
                                                   const LoadOptions& options) {
  kernelbench::Rebuilder rebuilder(checkout);
  auto evidence = std::make_shared<SourceEvidence>();
  std::map<Digest, ManifestRef> missing;
  for (const Run* run : catalog.all<Run>(true)) {
    if (!isFromKernelBench(*run)) continue;
    kernelbench::Rebuilt& rebuilt = evidence->runs[run->digest].rebuilt;
    rebuilt = rebuilder.rebuild({run->externalId, run->observedAtText, citedCommit(*run, catalog),
                                 run->digest, run->references[Run::kWorkload].digest,
                                 run->references[Run::kImplementation].digest});
    addMissing(*run, rebuilt.manifests, catalog, missing);
  }
  findSourceDifferences(catalog, options, *evidence);
  if (!missing.empty()) {
    std::string lines;
    for (const auto& [digest, made] : missing) lines += made->json + "\n";
    catalog.load({Input::fromText(fmt::format("<rebuilt from {}>.jsonl", checkout), std::move(lines))}, false,
                 options);
  }
  return evidence;
}

}  // namespace ki
