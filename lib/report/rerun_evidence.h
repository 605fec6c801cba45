#pragma once

#include <string>

#include "rerun/verification.h"

namespace ki {

/// Creates a directory and its parents, and fails now if nothing could be written there later.
void prepareOutputDirectory(const std::string& directory);

/// Gives a run that has rounds a new folder in `directory`, with its result, samples, plot and attestation.
void keepEvidence(Verification& verification, double tolerance, const std::string& directory);

}  // namespace ki
