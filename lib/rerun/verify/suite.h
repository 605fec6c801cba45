#pragma once

#include <span>

#include "rerun/job/job.h"
#include "rerun/measure/round.h"

namespace ki {

/// A job for each case of a suite, and else the job itself.
std::vector<Job> casesOf(const Job& job);

/// A round of each case as one round, whose mean is the suite's score. Where a case's times are false or were
/// disturbed, its own round is given, so that it is judged for that.
Round scoreOf(std::span<const Round> cases, bool isGeometric);

}  // namespace ki
