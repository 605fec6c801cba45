#pragma once

#include <string>

#include "authoring/submission.h"
#include "document/input.h"

namespace ki {

/// As indented JSON.
std::string manifestText(const MadeManifest& manifest);

/// One submission document, as indented JSON or as YAML.
std::string submissionText(const Submission& submission, Extension extension);

/// Writes a JSON Lines stream, one submission or a directory of manifests, as the path's ending says, with
/// its artifacts. All of it is written, or an Error is thrown and nothing is. Gives the size of a submission,
/// and else 0.
size_t writeSubmission(const Submission& submission, const std::string& path, bool force);

}  // namespace ki
