#pragma once

#include "model/kernel_records.h"
#include "model/statistics.h"

namespace ki {

/// How far a source's rounding may have moved a figure in nanoseconds: half a unit of its last digit that
/// is not zero, counting at least three digits, and never under 0.5.
double roundingSlack(double nanoseconds);

/// The timing of a run whose primary statistic is the mean, else null.
const Timing* timingOfMean(const Run& run);

/// 1.96·std/√n in nanoseconds, where the run gives std and n.
Figure halfWidthOf(const Run& run);

/// Whether that is over a tenth of the mean, for a run whose primary statistic is the mean.
bool hasImpreciseMean(const Run& run);

}  // namespace ki
