#pragma once

#include "authoring/submission.h"

// The registry's manifests of FlashInfer-Bench's definitions, solutions and traces. Any JSON may be given.

namespace ki::flashinfer {

/// The `sourceNative.source` of its runs.
constexpr std::string_view kSourceName = "flashinfer-bench";

/// What is kept of a solution, whose code is only hashed.
struct Solution {
  explicit Solution(Node solution);

  ManifestRef implementation(std::string_view revision, Node definition, const Digest& operation) const;

  std::string name;
  std::string definitionName;
  std::string author;
  std::string language;
  std::string symbol;
  std::vector<std::string> targets;
  /// Of its main file.
  std::string path;
  Digest content;
  size_t size = 0;
};

ManifestRef projectManifest(std::string_view author);
ManifestRef protocolManifest();
ManifestRef operationManifest(Node definition);
OrObstacle<ManifestRef> workloadManifest(Node workload, Node definition, const Digest& operation);
OrObstacle<ManifestRef> environmentManifest(Node environment);
/// Whether a trace's evaluation gives a run.
OrObstacle<> checkEvaluation(Node evaluation);
/// `parts` has all but the run, and the trace's evaluation has passed checkEvaluation().
ManifestRef runManifest(Node trace, const RunManifests& parts);

}  // namespace ki::flashinfer
