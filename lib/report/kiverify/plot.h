#pragma once

#include <string>

#include "rerun/verify/pipeline.h"

namespace ki {

/// An SVG of a run's samples, round by round, against the reported value and its tolerance band.
std::string rerunPlot(const RunResult& result, double tolerance);

}  // namespace ki
