#pragma once

#include "catalog/catalog.h"

namespace ki {

/// The one manifest of these kinds that a flag's value means: the only one in that loaded file, or else one
/// with that name or digest. Anything else is an Error.
const Record& chooseManifest(const Catalog& catalog, const std::string& argument, KindSet kinds);

}  // namespace ki
