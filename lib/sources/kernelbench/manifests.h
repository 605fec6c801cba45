#pragma once

#include <string_view>

#include "authoring/submission.h"
#include "model/gpus.h"
#include "sources/kernelbench/layout.h"
#include "sources/kernelbench/timings.h"

namespace ki::kernelbench {

/// The manifests of one problem at one precision.
struct ModuleManifests {
  ManifestRef operation;
  ManifestRef workload;
  std::map<const Mode*, ManifestRef> implementations;
};

/// `text` is the module as of `commit`.
OrObstacle<ModuleManifests> describeModule(const ProblemId& id, std::string_view commit,
                                           std::string_view text, std::string_view precision);
ManifestRef projectManifest();
ManifestRef protocolManifest(double trials);
ManifestRef environmentManifest(std::string_view host, const Gpu& device);
/// `parts` has all but the run.
ManifestRef runManifest(const RunId& id, const Timing& timing, const RunManifests& parts,
                        std::string_view observedAt);

}  // namespace ki::kernelbench
