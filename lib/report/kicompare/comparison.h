#pragma once

#include <string>
#include <vector>

#include "analysis/placings.h"
#include "report/common/palette.h"

namespace ki {

/// kicompare's answer on some runs.
std::string renderPlacings(const Placings& placings, const Palette& palette);
std::string renderPlacingsJson(const Placings& placings);

/// `kicompare --cohorts`.
std::string renderCohorts(const std::vector<Cohort>& cohorts, const Palette& palette);
std::string renderCohortsJson(const std::vector<Cohort>& cohorts);

}  // namespace ki
