#pragma once

#include <memory>
#include <unordered_map>
#include <vector>

#include "catalog/contents.h"
#include "model/samples.h"

namespace ki {

/// What was found on disk for each of Contents::artifacts, in the same order.
struct ArtifactEvidence {
  struct Found {
    enum class State : uint8_t { noDirectory, missing, outside, present };

    /// Whether this is the file of samples that the artifact names, in a shape that cannot be read.
    bool isUnreadSamples(const LocalArtifact& artifact) const {
      return artifact.isSamples() && state == State::present && digest == artifact.digest && !samples;
    }

    State state = State::noDirectory;
    Digest digest;
    /// Set for raw samples that are a JSON array of numbers.
    std::shared_ptr<const Samples> samples;
  };

  std::vector<Found> files;
  /// By the digest of a run: the raw samples that it cites, where they are at hand and have that digest.
  std::unordered_map<Digest, const Samples*> samplesOfRuns;
};

}  // namespace ki
