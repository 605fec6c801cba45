#pragma once

#include <string>

#include "rerun/plan/verification.h"

namespace ki {

/// Creates a directory and its parents, and fails now if nothing could be written there later.
void prepareOutputDirectory(const std::string& directory);

/// The name and the text of each file, in the order of writing.
using EvidenceFiles = std::vector<std::pair<std::string, std::string>>;

/// Gives a run that has rounds a new folder in `directory`, and then fills it.
void keepEvidence(Verification& verification, const std::string& directory,
                  const std::function<EvidenceFiles()>& render);

}  // namespace ki
