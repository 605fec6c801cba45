#pragma once

#include <string>
#include <vector>

#include "report/common/palette.h"
#include "rerun/verify/pipeline.h"
#include "rerun/verify/selftest.h"

namespace ki {

/// One run's verdict and what it rests on, with a blank line after it.
std::string renderRun(const RunResult& result, const Palette& palette);

/// The same for a Comparison.
std::string renderComparison(const PairResult& result, const Palette& palette);

/// What --check found. `command` is the user's own, for a failure to be repeated with.
std::string renderCheck(const Results& checked, std::string_view command, const Palette& palette);

/// What --record made, or why it made nothing.
std::string renderRecording(const Results& recording, const Palette& palette);

/// The count of each verdict.
std::string renderVerdictCounts(const Results& all, const Palette& palette);

std::string renderSelfTest(const SelfTest& test, const Palette& palette);

}  // namespace ki
