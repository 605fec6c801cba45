#pragma once

#include "base/wording.h"
#include "rerun/verdict/outcome.h"
#include "rerun/verdict/stopping_rule.h"

#include <fmt/format.h>

namespace ki {

/// The outcomes that a claim can have, each with its sentence.
struct ClaimWording {
  const TimingClaim& claim;
  double tolerance;
  double measured;

  Outcome held() const {
    return {
        Verdict::reproduced, Reason::none,
        isLead() ? distance() : fmt::format("{}, within the {:g}% tolerance", distance(), tolerance * 100)};
  }
  Outcome missed(Reason direction) const {
    return Outcome::because(direction,
                            fmt::format("{}, outside the {:g}% tolerance", distance(), tolerance * 100));
  }
  Outcome undecided(size_t rounds) const {
    const std::string shown =
        isLead() ? "show neither a lead nor a clear loss"
                 : fmt::format("put it neither inside the {:g}% tolerance nor clear of it", tolerance * 100);
    return Outcome::because(Reason::undecided, fmt::format("{}; {} rounds {}", distance(), rounds, shown));
  }
  Outcome excused(std::string_view why) const { return but(Reason::conditionsDiffer, why); }
  Outcome launchBound() const {
    return but(Reason::launchBound,
               fmt::format("the time is spent on the host, where a miss of under {}× says "
                           "more of the processor than of the record",
                           kTwoSpeedFactor));
  }
  Outcome withinRange() const {
    return but(Reason::impreciseRecord,
               fmt::format("the record's own trials took as little as {}", formatTime(*claim.minimum)));
  }
  Outcome impreciseMean() const {
    std::string why = "the record's own mean is imprecise";
    if (claim.maximum && claim.samples > 1) {
      const double rest = (claim.value * claim.samples - *claim.maximum) / (claim.samples - 1);
      why += fmt::format(": without its slowest trial it is {}", formatTime(rest));
    }
    return but(Reason::impreciseRecord, why);
  }

  bool isLead() const { return claim.form == TimingClaim::Form::lead; }
  Outcome but(Reason reason, std::string_view why) const {
    return Outcome::because(reason, fmt::format("{}, but {}", distance(), why));
  }
  std::string distance() const {
    if (claim.form == TimingClaim::Form::speedup)
      return fmt::format("the speed-up was {}, where {} is claimed", formatFactor(measured),
                         formatFactor(claim.value));
    if (isLead())
      return fmt::format("the run that is claimed fastest was {} as fast as its nearest rival",
                         formatFactor(measured));
    const double change = measured / claim.value - 1;
    return fmt::format("the rerun took {:.1f}% {} than reported", std::abs(change) * 100,
                       change < 0 ? "less time" : "more time");
  }
};

}  // namespace ki
