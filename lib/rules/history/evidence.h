#pragma once

#include <algorithm>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "analysis/standings.h"
#include "base/finding.h"
#include "base/strings.h"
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

/// The retracted runs, each with the words "retracted (REASON)".
using Retractions = std::unordered_map<Digest, std::string>;

/// Whether a run reference is the digest of a retracted run, or the start of one.
inline bool namesRetracted(const Retractions& retracted, std::string_view reference) {
  takePrefix(reference, Digest::kPrefix);
  return reference.size() >= 8 && std::ranges::any_of(retracted, [&](const auto& one) {
           return one.first.text().substr(Digest::kPrefix.size()).starts_with(reference);
         });
}

/// A file with the code or the reference of a published run, which a change deletes or edits.
struct LostCode {
  /// Of the base.
  const Run* run = nullptr;
  std::string path;
  bool isReference = false;
  /// It was kept with the records, and not where code is worked on.
  bool isAmongRecords = false;
};

/// Where the code of runs is, before and after a change.
struct CodeEvidence {
  std::vector<LostCode> lost;
  /// The new runs whose code is neither in the repository nor at a pinned commit.
  std::vector<const Run*> absent;
};

/// What a repository knows of its records' past.
struct HistoryEvidence {
  /// The same paths as they are at the merge base. Null without `--base`.
  const Catalog* base = nullptr;
  const Reruns* baseReruns = nullptr;
  std::vector<GateChange> gateChanges;
  Retractions retracted;
  CodeEvidence code;

  std::string baselinePath;
  std::vector<BaselineEntry> baseline;
  /// Only some of the repository's files are being checked.
  bool partial = false;
};

}  // namespace ki
