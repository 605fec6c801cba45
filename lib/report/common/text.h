#pragma once

#include <string>
#include <vector>

#include "base/finding.h"
#include "lint/summary.h"
#include "report/common/palette.h"

namespace ki {

/// Findings as a compiler shows them. Unless `showAll`, those of a rule past its first few are only counted.
std::string renderFindings(const std::vector<Finding>& findings, const Palette& palette, bool showAll = true);

/// "7 unverified and 1 reproduced; only the time was confirmed for 1 run".
std::string describeStandings(std::span<const size_t, kStandings.size()> counts, size_t timeOnly);

/// What was verified, what could not be, and the count of findings.
std::string renderSummary(const Summary& summary, const Palette& palette);

/// What each rule checked, skipped and found.
std::string renderStatistics(const Summary& summary);

}  // namespace ki
