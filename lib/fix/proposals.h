#pragma once

#include <unordered_map>
#include <vector>

#include "rules/context.h"

namespace ki {

/// A value that `--fix` wants to change, or would if it knew to what.
struct Proposal : Edit {
  /// The manifest that holds it, if that is valid as it stands.
  const Record* record = nullptr;
  bool asNumber = false;
};

using Proposals = std::vector<Proposal>;

/// Runs are mended after the manifests that they name, whose digests are final by then.
enum class Tier : uint8_t { belowRuns, runs };

Tier tierOf(Kind kind);

/// Calls `visit` once for each suspect place that breaks the schema in text that an author writes, with the
/// root of its document.
void forEachViolation(const Catalog& catalog, bool (*isSuspect)(const Place&),
                      const std::function<void(const Place&, Node root)>& visit);

/// References written as `name:<metadata.name>`. The nearest manifests of that kind and name count: those in
/// the run's bundle, else those in its file, else all. They must have one digest.
Proposals proposeNamedDigests(const Catalog& catalog, Tier tier);

/// Durations such as "4.02 ms", which are whole nanoseconds on paper and not in the registry's arithmetic.
Proposals proposeDurations(const Catalog& catalog);

/// The fixes that a rule's findings carry.
Proposals proposeFixes(Context& context, const Rule& rule, Tier tier);
/// References, those of Comparisons too, to manifests that an earlier edit gave another digest.
Proposals proposeCascade(const Catalog& catalog, const std::unordered_map<Digest, Digest>& successors);

}  // namespace ki
