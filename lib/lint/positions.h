#pragma once

#include <vector>

#include "base/finding.h"
#include "catalog/catalog.h"

namespace ki {

/// Gives findings their paths, and sorts them by those alone. It reads no file.
void nameFiles(const Catalog& catalog, std::vector<Finding>& findings);

/// Gives findings their paths, lines and columns, and sorts them in that order.
void placeFindings(const Catalog& catalog, std::vector<Finding>& findings, size_t jobs);

}  // namespace ki
