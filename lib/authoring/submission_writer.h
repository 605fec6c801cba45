#pragma once

#include <functional>
#include <string>

#include "authoring/submission.h"
#include "document/input.h"

namespace ki {

/// As indented JSON.
std::string manifestText(const MadeManifest& manifest);

/// One submission document, as indented JSON or as YAML.
std::string submissionText(const Submission& submission, Extension extension);

/// As JSON Lines, with a manifest or a run bundle on each.
void streamSubmission(const Submission& submission, const TextSink& sink);

/// Is shown the existing files that a write would change, and throws to keep them.
using ReplacementCheck = std::function<void(const std::vector<std::string>& paths)>;

/// Writes a JSON Lines stream, one submission or a directory of manifests, as the path's ending says, with
/// its artifacts. All of it is written, or an Error is thrown and nothing is. Gives the size of a submission,
/// and else 0.
size_t writeSubmission(const Submission& submission, const std::string& path, bool force,
                       const ReplacementCheck& check);

}  // namespace ki
