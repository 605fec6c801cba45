#pragma once

#include "model/latency.h"
#include "model/statistics.h"

namespace ki {

/// How far a source's rounding may have moved a figure in nanoseconds: half a unit of its last digit that
/// is not zero, counting at least three digits, and never under 0.5.
double roundingSlack(double nanoseconds);

/// How the figures of one run may have been shortened: each was rounded or cut at its own last digit, or all
/// of them to 100 ns, 1 µs or 10 µs.
class Rounding {
 public:
  /// For a figure on its own.
  Rounding() = default;
  explicit Rounding(const Run& run);

  /// The values that a figure may stand for. Both ends are NaN for one that is absent, so that no comparison
  /// with it holds.
  Interval of(Figure figure) const;
  /// The same, but a std or a mad may have been rounded to two digits or to 1 µs: harnesses give it with the
  /// decimals of a mean that is far larger.
  Interval of(const LatencyFigure& figure) const;
  /// Whether one of two figures may be the other, shortened.
  bool agree(double first, double second) const;

 private:
  /// What every figure of the run's timing is a multiple of.
  double grid_ = 1;
};

/// The timing of a run whose primary statistic is the mean, or that has no median, else null.
const Timing* timingOfMean(const Run& run);

/// 1.96·std/√n in nanoseconds, where the run gives std and n.
Figure halfWidthOf(const Run& run);

/// Whether that is over a tenth of the mean, for a run with such a timing.
bool hasImpreciseMean(const Run& run);

}  // namespace ki
