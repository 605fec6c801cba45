#pragma once

#include <string>
#include <unordered_set>
#include <vector>

#include "analysis/standings.h"
#include "base/finding.h"
#include "catalog/catalog.h"

namespace ki {

/// A file of the gate that a change adds, edits or removes.
struct GateChange {
  /// "configuration", "baseline", "table of GPUs", "list of signers" or "catalog".
  std::string_view noun;
  /// "adds", "edits", "replaces" or "removes".
  std::string_view verb;
  std::string path;
  bool isCatalog = false;
};

struct BaselineEntry {
  std::string_view rule;
  Digest subject;
  std::string reason;
  Position position;
};

/// What a repository knows of its records' past.
struct HistoryEvidence {
  /// The same paths as they are at the merge base. Null without `--base`.
  const Catalog* base = nullptr;
  const Reruns* baseReruns = nullptr;
  std::vector<GateChange> gateChanges;
  std::unordered_set<Digest> retracted;

  std::string baselinePath;
  std::vector<BaselineEntry> baseline;
  /// Only some of the repository's files are being checked.
  bool partial = false;
};

}  // namespace ki
