#pragma once

#include <string>
#include <vector>

#include "analysis/placings.h"

namespace ki {

/// Each run's value and 95% interval on one axis, best first. The ranking must not be empty.
std::string renderIntervalPlot(const std::vector<Placing>& ranking);
std::string renderIntervalSvg(const std::vector<Placing>& ranking);

}  // namespace ki
