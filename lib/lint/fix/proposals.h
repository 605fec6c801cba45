#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "rules/context.h"

namespace ki {

/// A value that `--fix` wants to change, or would if it knew to what.
struct Proposal {
  Place place;
  /// Empty where `obstacle` says why there is none.
  std::string value;
  std::string obstacle;
  /// The manifest that holds it, if that is valid as it stands.
  const Record* record = nullptr;
};

using Proposals = std::vector<Proposal>;

/// Runs are mended after the manifests that they name, whose digests are final by then.
enum class Tier : uint8_t { belowRuns, runs };

Tier tierOf(Kind kind);

/// References written as `name:<metadata.name>`. The nearest manifests of that kind and name count: those in
/// the run's bundle, else those in its file, else all. They must have one digest.
Proposals proposeNamedDigests(const Catalog& catalog, Tier tier);

/// References with `digest-mismatch`.
Proposals proposeMatchedDigests(Context& context, Tier tier);

/// References to manifests that an earlier edit gave another digest.
Proposals proposeCascade(const Catalog& catalog, const std::unordered_map<Digest, Digest>& successors);

/// The ends of intervals with `ci-mismatch`.
Proposals proposeIntervals(Context& context);

}  // namespace ki
