#pragma once

#include <string>

#include "rerun/plan/verification.h"

namespace ki {

/// An SVG of a run's samples, round by round, against the reported value and its tolerance band.
std::string rerunPlot(const Verification& verification, double tolerance);

}  // namespace ki
