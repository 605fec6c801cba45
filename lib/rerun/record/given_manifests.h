#pragma once

#include <string>
#include <vector>

#include "authoring/submission.h"
#include "rerun/plan/checked_records.h"

namespace ki {

/// The manifests that a new record may use: those of the files that were named, and those of the catalog.
class GivenManifests {
 public:
  GivenManifests(const std::vector<std::string>& files, const SharedSettings& settings, size_t jobs);

  const Catalog& catalog() const { return records_.catalog(); }
  /// `invalid-record` for a named file that cannot be read.
  std::optional<Outcome> unreadable() const;

  /// The one manifest of these kinds in a named file, or else the one with that name or digest. Anything else
  /// is an Error.
  const Record& require(const std::string& argument, KindSet kinds) const;
  /// `invalid-record` for a lint error in a manifest or in what it names, and for a workload without its
  /// operation.
  std::optional<Outcome> faultOf(const Record& record) const;
  /// With its author's metadata.
  ManifestRef manifestOf(const Record& record) const;

 private:
  CheckedRecords records_;
};

}  // namespace ki
