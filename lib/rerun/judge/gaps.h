#pragma once

#include <optional>

#include "rerun/measure/round.h"
#include "rerun/verdict/outcome.h"

namespace ki {

/// How long the device stayed busy after a round's stop events.
struct GapSummary {
  /// The median gap of a call that does nothing, and that of the trials.
  double emptyNs = 0;
  double medianNs = 0;
  /// By how much the longest quarter of the gaps at least exceeds the empty call's.
  double overrunNs = 0;
  /// The most that honest code may overrun.
  double marginNs = 0;

  bool showsEscape() const { return overrunNs > marginNs; }
};

GapSummary summarizeGaps(const Round::Claimed& round);

/// `escaped-work`, if the device was still busy after the stop event.
std::optional<Outcome> findEscapedWork(const Round::Claimed& round);

}  // namespace ki
