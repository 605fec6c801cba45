#pragma once

#include "lint/lint.h"
#include "sources/submission.h"

namespace ki {

/// The manifests of the flat bench record in the one file that was linted, without errors.
/// It is an Error if the file holds anything else.
Submission readFlatFile(const Catalog& catalog);

}  // namespace ki
