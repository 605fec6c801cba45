#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/digest.h"
#include "document/node.h"

namespace ki {

/// The digest of a manifest that is valid and normalised.
Digest manifestDigest(Node manifest);

/// The key of a workload's `spec.correctness`.
Digest correctnessKey(Node correctness);

/// What two benchmark runs must share to be ranked together. The key is the SHA-256 of canonical().
struct ComparisonKeyParts {
  Digest operation;
  Digest workload;
  Digest protocol;
  Digest environment;
  Digest correctness;
  /// "<metric>:<statistic>:<unit>", or "none".
  std::string metric;

  std::string canonical() const;
};

/// The same for two serving runs.
struct ServingKeyParts {
  Digest model;
  std::optional<std::string_view> tokenizer;
  Digest workload;
  std::string protocol;
  std::string_view topology;
  std::string_view qualityPolicy;
  std::string_view metricSet;

  std::string canonical() const;
};

/// Parts of the serving key, from a ServingRun's spec. The protocol's part lacks what the workload adds.
std::string harnessKey(Node spec);
std::string topologyKey(Node spec);
std::string metricSetKey(Node spec);

}  // namespace ki
