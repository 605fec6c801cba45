#pragma once

#include "sources/source.h"

namespace ki {

/// The manifests that an author's flags name. One that was not named is null.
struct Givens {
  /// Nothing means that the user was shown the errors of their files.
  static std::optional<Givens> load(const ImportRequest& request);

  /// Null for null.
  ManifestRef manifestOf(const Record* record) const;
  /// Puts the operation's reference code among a submission's artifacts, if it cites a file beside it. Where
  /// that cannot be done, it takes the operation out instead, and gives a note.
  std::string placeReference(Submission& submission) const;

  Catalog catalog;
  const Operation* operation = nullptr;
  const Workload* workload = nullptr;
  const Record* protocol = nullptr;
  const Environment* environment = nullptr;
};

}  // namespace ki
