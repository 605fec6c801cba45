#include "rules/source/evidence.h"

namespace ki {

const RunSource* sourceOf(const Evidence& evidence, const Run& run) {
  if (!evidence.source) return nullptr;
  const auto found = evidence.source->runs.find(run.digest);
  return found == evidence.source->runs.end() ? nullptr : &found->second;
}

Staleness stalenessOf(const Evidence& evidence, const Run& run) {
  const RunSource* source = sourceOf(evidence, run);
  if (source == nullptr || source->rebuilt.timedAt.empty() ||
      source->rebuilt.manifests.implementation->digest != run.references[Run::kImplementation].digest) {
    return Staleness::unknown;
  }
  return source->rebuilt.staleness.empty() ? Staleness::fresh : Staleness::stale;
}

}  // namespace ki
