#pragma once

#include <string>

#include "rerun/plan/verification.h"

namespace ki {

/// Creates a directory and its parents, and fails now if nothing could be written there later.
void prepareOutputDirectory(const std::string& directory);

/// The name and the text of each file, in the order of writing.
using EvidenceFiles = std::vector<std::pair<std::string, std::string>>;

/// Makes a new folder in `directory` for what has this digest, and returns it.
std::string makeEvidenceFolder(const std::string& directory, const Digest& subject);

void writeEvidence(const std::string& folder, const EvidenceFiles& files);

}  // namespace ki
