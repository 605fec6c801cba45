#pragma once

#include <string_view>

#include "catalog/device_names.h"
#include "sources/kernelbench/layout.h"
#include "sources/kernelbench/module.h"
#include "sources/kernelbench/timings.h"
#include "sources/submission.h"

namespace ki::kernelbench {

/// A module as of one commit.
struct ProblemSource {
  ProblemId id;
  std::string_view commit;
  Digest contentDigest;
  size_t sizeBytes = 0;
};

/// A run and all that it refers to.
struct RunManifests {
  ManifestRef operation;
  ManifestRef workload;
  ManifestRef implementation;
  ManifestRef protocol;
  ManifestRef environment;
  ManifestRef run;
};

ManifestRef projectManifest();
ManifestRef protocolManifest();
ManifestRef environmentManifest(std::string_view host, const NamedDevice& device);
ManifestRef operationManifest(const ProblemSource& problem, const Module& module);
ManifestRef workloadManifest(const ProblemId& problem, const Module& module, const Digest& operation);
ManifestRef implementationManifest(const ProblemSource& problem, const Mode& mode, const Digest& operation);
/// `parts` has all but the run.
ManifestRef runManifest(const RunId& id, const Timing& timing, const RunManifests& parts,
                        std::string_view observedAt);

}  // namespace ki::kernelbench
