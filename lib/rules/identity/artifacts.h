#pragma once

#include <optional>
#include <string>
#include <vector>

#include "catalog/contents.h"
#include "model/statistics.h"

namespace ki {

/// What was found on disk for each of Contents::artifacts, in the same order.
struct ArtifactEvidence {
  struct Found {
    enum class State : uint8_t { noDirectory, missing, outside, present };

    State state = State::noDirectory;
    Digest digest;
    /// Set for raw samples that are a JSON array of numbers.
    std::optional<SampleSummary> samples;
  };

  std::vector<Found> files;
};

}  // namespace ki
