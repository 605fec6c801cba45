#pragma once

#include <string>
#include <vector>

#include "analysis/standings.h"
#include "report/common/palette.h"

namespace ki {

/// kicompare's answer on some runs.
std::string renderStandings(const Standings& standings, const Palette& palette);
std::string renderStandingsJson(const Standings& standings);

/// `kicompare --cohorts`.
std::string renderCohorts(const std::vector<Cohort>& cohorts, const Palette& palette);
std::string renderCohortsJson(const std::vector<Cohort>& cohorts);

}  // namespace ki
