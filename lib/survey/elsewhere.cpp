#include "survey/elsewhere.h"

#include "rules/source/evidence.h"

namespace ki {
namespace {

/// The runs that a source gives for a run's workload, as JSON Lines.
std::string importWorkload(const Run& run, const RunSource& source, std::shared_ptr<const GpuTable> gpus) {
  const Import all =
      sourceNamedBy(run)->import({.path = source.folder, .gpus = std::move(gpus), .isUnattended = true});
  std::string lines;
  for (const RunManifests& parts : all.submission.runs) {
    if (parts.workload->digest == run.references[Run::kWorkload].digest)
      lines += fmt::format("{}\n{}\n", parts.run->json, parts.environment->json);
  }
  return lines;
}

}  // namespace

Elsewhere::Elsewhere(const LintResult& result, const AnyRun* only) {
  add(result.catalog);
  const Run* run = only == nullptr ? nullptr : only->as<Run>();
  const RunSource* source = run == nullptr ? nullptr : sourceOf(result.evidence, *run);
  // A plain folder cannot be imported without being told its commit.
  if (source == nullptr || source->rebuilt.failure || source->rebuilt.timedAt.empty()) return;
  imported_.load({Input::fromText("imported.jsonl", importWorkload(*run, *source, result.evidence.gpus))},
                 false);
  imported_.link();
  for (const Run* twin : imported_.all<Run>()) {
    if (result.catalog.find(twin->digest) != nullptr) imported_.withdraw(twin->digest, "loaded");
  }
  add(imported_);
}

void Elsewhere::add(const Catalog& catalog) {
  for (const Run* run : catalog.all<Run>()) {
    if (run->environment() == nullptr || !eligibility(*run)) continue;
    const Ranked ranked{run, run->primary()->value, 0, run->measuresRate()};
    Best& best = byWorkload_[run->references[Run::kWorkload].digest][gpuOf(*run)];
    for (Ranked* kept : {&best.ofAll, &best.byImplementation[run->references[Run::kImplementation].digest]}) {
      if (kept->run == nullptr ||
          (ranked.cost() < kept->cost() && run->metricKey() == kept->run->metricKey()))
        *kept = ranked;
    }
  }
}

std::vector<Ranked> Elsewhere::of(const AnyRun& run) const {
  const auto gpus =
      run.kind == Kind::run ? byWorkload_.find(run.references[Run::kWorkload].digest) : byWorkload_.end();
  if (gpus == byWorkload_.end()) return {};
  constexpr size_t kMostGpus = 12;
  const std::string own = gpuOf(run);
  std::vector<Ranked> others;
  for (const auto& [gpu, best] : gpus->second) {
    if (others.size() == kMostGpus) break;
    const auto same = best.byImplementation.find(run.references[Run::kImplementation].digest);
    if (gpu != own) others.push_back(same == best.byImplementation.end() ? best.ofAll : same->second);
  }
  return others;
}

}  // namespace ki
