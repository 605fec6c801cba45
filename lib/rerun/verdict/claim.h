#pragma once

#include <limits>
#include <vector>

#include "rerun/verdict/outcome.h"
#include "rerun/verdict/stopping_rule.h"

namespace ki {

/// A condition of the record that the rerun may not share, and that would explain a miss.
struct Excuse {
  /// `slower` or `faster`, or none for both.
  Reason direction = Reason::none;
  std::string why;
  /// It explains a miss of under this factor.
  double reach = std::numeric_limits<double>::infinity();
};

struct Judgement {
  /// `ready` for as long as another round is needed.
  Outcome outcome;
  /// A time in nanoseconds, or a ratio of times.
  Figure measured;
  /// As of the last look.
  std::optional<Interval> interval;
  std::vector<std::string> notes;

  bool isOpen() const { return outcome.verdict == Verdict::ready; }
};

/// The verdict of the first look that gives one. Observations after that look do not count.
Judgement judgeClaim(const TimingClaim& claim, double tolerance, std::span<const Observation> observations,
                     std::span<const Excuse> excuses = {});

}  // namespace ki
