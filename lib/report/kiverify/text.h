#pragma once

#include <string>
#include <vector>

#include "report/common/palette.h"
#include "rerun/measure/selftest.h"
#include "rerun/plan/verification.h"

namespace ki {

/// One run's verdict and what it rests on, with a blank line after it.
std::string renderVerification(const Verification& verification, const Palette& palette);

/// The same for a Comparison.
std::string renderComparison(const PairVerification& pair, const Palette& palette);

/// What --record made, or why it made nothing.
std::string renderRecording(const Verifications& recording, const Palette& palette);

/// The count of each verdict.
std::string renderVerdictCounts(const Verifications& all, const Palette& palette);

std::string renderSelfTest(const SelfTest& test, const Palette& palette);

}  // namespace ki
