#pragma once

#include "model/kernel_records.h"
#include "model/statistics.h"

namespace ki {

/// How far a source's rounding may have moved a figure in nanoseconds: half a unit of its last digit that
/// is not zero, counting at least three digits, and never under 0.5.
double roundingSlack(double nanoseconds);

/// How the figures of one run may have been shortened: each was rounded or cut at its own last digit, or all
/// of them to 100 ns or 1 µs.
class Rounding {
 public:
  /// For a figure on its own.
  Rounding() = default;
  explicit Rounding(const Run& run);

  /// The values that a figure may stand for. Both ends are NaN for one that is absent, so that no comparison
  /// with it holds.
  Interval of(Figure figure) const;
  /// Whether one of two figures may be the other, shortened.
  bool agree(double first, double second) const;
  /// 1000 or 100 if every figure of the run's timing is a multiple of it, and keeps two digits. Else 1.
  double grid() const { return grid_; }

 private:
  double grid_ = 1;
};

/// The timing of a run that is ranked by its mean, else null.
const Timing* timingOfMean(const Run& run);

/// 1.96·std/√n in nanoseconds, where the run gives std and n.
Figure halfWidthOf(const Run& run);

/// Whether that is over a tenth of the mean, for a run that is ranked by its mean.
bool hasImpreciseMean(const Run& run);

}  // namespace ki
