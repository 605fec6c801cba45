#pragma once

#include <string>

#include "sources/submission.h"

namespace ki {

/// Writes a JSON Lines stream, one submission or a directory of manifests, as the path's ending says.
/// All of it is written, or an Error is thrown and nothing is.
void writeSubmission(const Submission& submission, const std::string& path, bool force);

}  // namespace ki
