#pragma once

#include <deque>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "gate/settings.h"
#include "lint/lint.h"
#include "rerun/verdict/outcome.h"

namespace ki {

/// Records that every lint rule has seen. Unlike kilint's, these catalogs are checked too: a fault in a
/// run's workload is no less one for standing in another file.
class CheckedRecords {
 public:
  /// Manifests that are missing are rebuilt from those of `folders` that belong to a known source.
  CheckedRecords(Discovery files, const SharedSettings& settings, size_t jobs,
                 const std::vector<std::string>& folders = {}, bool keepWritten = false);

  const Catalog& catalog() const { return result_.catalog; }
  const Evidence& evidence() const { return result_.evidence; }
  /// Whether a file was asked about, and is not only in a catalog.
  bool isAsked(uint32_t file) const { return file < askedFiles_; }

  /// Whether the configuration retracts a run.
  bool isRetracted(const AnyRun& run) const { return evidence().history->retracted.contains(run.digest); }

  /// `invalid-record` for the first error in a record or in anything that it names.
  std::optional<Outcome> faultOf(const Record& record) const;

  /// How a run differs from its source, or null. That does not make it an invalid record.
  const Finding* sourceError(const Record& run) const;

  /// The first error of each file with text that could not be read as manifests.
  std::vector<const Finding*> unreadable() const;

  size_t faultyCatalogFiles() const;

  /// A record's apiVersion, kind and spec, normalised, which last as long as `trees`. Absent for null.
  Node manifestOf(const Record* record, std::deque<Tree>& trees) const;

 private:
  std::optional<Outcome> errorAbout(const Digest& subject) const;

  size_t askedFiles_;
  LintResult result_;
  std::unordered_map<Digest, const Finding*> firstErrors_;
  std::unordered_map<Digest, const Finding*> sourceErrors_;
};

/// `invalid-record`, with the finding's place, rule and message.
Outcome refusalFor(const Finding& finding);

}  // namespace ki
