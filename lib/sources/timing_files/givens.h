#pragma once

#include "sources/source.h"

namespace ki {

/// The manifests that an author's flags name. One that was not named is null.
struct Givens {
  /// The values of those flags that are files, and not names or digests.
  static std::vector<std::string> filesAmong(const FlagValues& flags);

  /// `loaded` holds those files and the user's catalogs.
  Givens(const FlagValues& flags, const Catalog& loaded);

  /// Null for null.
  ManifestRef manifestOf(const Record* record) const;
  /// Puts the operation's reference code among a submission's artifacts, if it cites a file beside it. Where
  /// that cannot be done, the operation is taken out instead, and the obstacle says so.
  OrObstacle<> placeReference(Submission& submission) const;

  const Catalog& catalog;
  const Operation* operation = nullptr;
  const Workload* workload = nullptr;
  const Record* protocol = nullptr;
  const Environment* environment = nullptr;
};

}  // namespace ki
