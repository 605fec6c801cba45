#include "rerun/verdict/claim.h"

#include <algorithm>

#include "rerun/verdict/claim_wording.h"

namespace ki {
namespace {

/// How many times the larger of two values is of the smaller.
double factorBetween(double one, double other) {
  return std::max(one / other, other / one);
}

/// Gives `ready` while more rounds could show that the code has two speeds.
Outcome weighMiss(const TimingClaim& claim, const Look& look, double measured,
                  std::span<const Observation> observations, std::span<const Excuse> excuses,
                  const ClaimWording& words) {
  const bool isTime = claim.form == TimingClaim::Form::time;
  const Reason direction = (look.place == Look::Place::above) == isTime ? Reason::slower : Reason::faster;
  if (direction == Reason::faster && claim.isImprecise) return words.impreciseMean();
  if (direction == Reason::faster && claim.minimum && measured >= *claim.minimum) return words.withinRange();
  const double factor = factorBetween(measured, claim.value);
  for (const Excuse& excuse : excuses) {
    const bool fits = excuse.direction == Reason::none || excuse.direction == direction;
    if (fits && factor < excuse.reach) return words.excused(excuse.why);
  }
  // The sample shows only the host's time beyond the flush, and a slower host stretches all of it.
  const double hiddenNs = observations.back().hiddenNs;
  if (std::ranges::any_of(observations, &Observation::isLaunchBound) &&
      factorBetween(measured + hiddenNs, claim.value + hiddenNs) < kTwoSpeedFactor)
    return words.launchBound();
  return look.isLast || factor >= kTwoSpeedFactor ? words.missed(direction) : Outcome();
}

}  // namespace

Judgement judgeClaim(const TimingClaim& claim, double tolerance, std::span<const Observation> observations,
                     std::span<const Excuse> excuses) {
  Judgement judgement;
  double sum = 0;
  for (size_t count = 1; count <= observations.size() && judgement.isOpen(); ++count) {
    sum += observations[count - 1].value;
    judgement.measured = sum / static_cast<double>(count);
    const std::optional<Look> look = lookAt(claim, tolerance, observations.first(count));
    if (!look) continue;
    judgement.interval = look->interval;
    const ClaimWording words{claim, tolerance, *judgement.measured};
    if (look->place == Look::Place::within) {
      judgement.outcome = words.held();
    } else if (look->place == Look::Place::undecided) {
      const bool isFaster = look->interval.high < claim.value - claim.slack;
      judgement.outcome = claim.isImprecise && isFaster ? words.impreciseMean() : words.undecided(count);
    } else if (look->place != Look::Place::open) {
      judgement.outcome =
          weighMiss(claim, *look, *judgement.measured, observations.first(count), excuses, words);
    }
  }
  return judgement;
}

}  // namespace ki
