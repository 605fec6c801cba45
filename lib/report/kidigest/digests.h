#pragma once

#include <string>

#include "catalog/catalog.h"

namespace ki {

struct DigestOptions {
  bool json = false;
  /// The catalog must have been loaded to keep every kind.
  bool canonical = false;
  bool explain = false;
};

/// kidigest's output: a line for each manifest of the linted files.
std::string renderDigests(const Catalog& catalog, const DigestOptions& options);

}  // namespace ki
