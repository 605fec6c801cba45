#pragma once

#include <string_view>

#include "authoring/submission.h"
#include "model/gpus.h"
#include "sources/kernelbench/layout.h"
#include "sources/kernelbench/module.h"
#include "sources/kernelbench/timings.h"

namespace ki::kernelbench {

/// A module as of one commit.
struct ProblemSource {
  ProblemId id;
  std::string_view commit;
  Digest contentDigest;
  size_t sizeBytes = 0;
  std::string_view precision = kPrecisions[0];
};

ManifestRef projectManifest();
ManifestRef protocolManifest(double trials);
ManifestRef environmentManifest(std::string_view host, const Gpu& device);
ManifestRef operationManifest(const ProblemSource& problem, const Module& module);
ManifestRef workloadManifest(const ProblemSource& problem, const Module& module, const Digest& operation);
ManifestRef implementationManifest(const ProblemSource& problem, const Mode& mode, const Digest& operation);
/// `parts` has all but the run.
ManifestRef runManifest(const RunId& id, const Timing& timing, const RunManifests& parts,
                        std::string_view observedAt);

}  // namespace ki::kernelbench
