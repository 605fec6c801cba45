#include "rerun/verdict/stopping_rule.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/wording.h"

namespace ki {
namespace {

constexpr std::array<size_t, 4> kLooks{3, 5, 8, 12};
/// One-sided, and shared by the looks.
constexpr double kRisk = 0.05;

// Some code has fast and slow processes, above all a model that waits on the host. The speeds are taken
// to be under this factor apart, so a smaller miss is firm only after the last round.
constexpr double kTwoSpeedFactor = 2.5;
constexpr size_t kLaunchBoundRounds = 8;
constexpr double kLaunchBoundShare = 0.8;

}  // namespace

bool holdsTheHost(const SampleSummary& round, double hostNs, double fillNs) {
  return hostNs - fillNs > kLaunchBoundShare * round.mean;
}

std::optional<Outcome> StoppingRule::add(const SampleSummary& round, double hostNs, double fillNs) {
  fillNs_ = fillNs;
  return observe(claim_.isMedian ? round.median : round.mean,
                 round.variance() / static_cast<double>(round.count), holdsTheHost(round, hostNs, fillNs));
}

std::optional<Outcome> StoppingRule::observe(double value, double variance, bool isLaunchBound) {
  values_.push_back(value);
  withinVariance_ += variance;
  launchBound_ = launchBound_ || isLaunchBound;

  if (std::ranges::count(kLooks, values_.size()) == 0) return {};
  // To three decimals, as a printed table has it, so that a reader can check an interval.
  const double t =
      std::round(studentT(static_cast<double>(values_.size() - 1), kRisk / kLooks.size()) * 1000) / 1000;
  const double reach = t * standardError();
  interval_ = {std::max(0.0, *estimate() - reach), *estimate() + reach};
  if (launchBound_ && values_.size() < kLaunchBoundRounds) return {};
  return look(values_.size() == kLooks.back());
}

Figure StoppingRule::estimate() const {
  return values_.empty() ? Figure() : summarizeSamples(values_).mean;
}

double StoppingRule::standardError() const {
  // Three rounds can agree by luck, so their spread counts as at least what the samples imply.
  const auto rounds = static_cast<double>(values_.size());
  return std::sqrt(std::max(summarizeSamples(values_).variance(), withinVariance_ / rounds) / rounds);
}

std::optional<Outcome> StoppingRule::look(bool last) const {
  const auto [low, high] = *interval_;
  const double least = claim_.value - claim_.slack;
  const double most = claim_.value + claim_.slack;
  const bool isLead = claim_.form == TimingClaim::Form::lead;
  if (isLead && low > most) return Outcome{Verdict::reproduced, Reason::none, distance()};
  if (!isLead && low >= most * (1 - tolerance_) && high <= least * (1 + tolerance_)) {
    return Outcome{Verdict::reproduced, Reason::none,
                   fmt::format("{}, within the {:g}% tolerance", distance(), tolerance_ * 100)};
  }
  // The record's own sampling error excuses a miss, but a large std cannot excuse any miss.
  const double allowance =
      std::min(3 * claim_.deviation / std::sqrt(claim_.samples), tolerance_ * claim_.value);
  if (!didAnyRoundMatch()) {
    const bool isTime = claim_.form == TimingClaim::Form::time;
    if (low > most * (1 + tolerance_) + allowance)
      return miss(isTime ? Reason::slower : Reason::faster, last);
    if (high < least * (1 - tolerance_) - allowance)
      return miss(isTime ? Reason::faster : Reason::slower, last);
  }
  if (!last) return {};
  if (isLead) {
    return Outcome::because(
        Reason::undecided,
        fmt::format("{}; {} rounds show neither a lead nor a clear loss", distance(), values_.size()));
  }
  if (claim_.isImprecise && high < least) return impreciseRecord();
  return Outcome::because(
      Reason::undecided,
      fmt::format("{}; {} rounds put it neither inside the {:g}% tolerance nor clear of it", distance(),
                  values_.size(), tolerance_ * 100));
}

bool StoppingRule::didAnyRoundMatch() const {
  return std::any_of(values_.begin(), values_.end(), [&](double value) {
    return std::abs(value - claim_.value) <= tolerance_ * claim_.value;
  });
}

double StoppingRule::missFactor(double hiddenNs) const {
  const double ratio = (*estimate() + hiddenNs) / (claim_.value + hiddenNs);
  return std::max(ratio, 1 / ratio);
}

std::optional<Outcome> StoppingRule::miss(Reason direction, bool last) const {
  if (direction == Reason::faster && claim_.isImprecise) return impreciseRecord();
  for (const Excuse& excuse : excuses_) {
    const bool fits = excuse.direction == Reason::none || excuse.direction == direction;
    if (fits && missFactor() <= excuse.reach * (1 + tolerance_)) {
      return Outcome::because(Reason::conditionsDiffer, fmt::format("{}, but {}", distance(), excuse.why));
    }
  }
  // The sample shows only the host's time beyond the flush, and a slower host stretches all of it.
  if (launchBound_ && missFactor(fillNs_) < kTwoSpeedFactor) {
    return Outcome::because(Reason::launchBound,
                            fmt::format("{}, but the time is spent on the host, where a miss of under {}× "
                                        "says more of the processor than of the record",
                                        distance(), kTwoSpeedFactor));
  }
  if (!last && missFactor() < kTwoSpeedFactor) return {};
  return Outcome::because(direction,
                          fmt::format("{}, outside the {:g}% tolerance", distance(), tolerance_ * 100));
}

Outcome StoppingRule::impreciseRecord() const {
  std::string message = distance() + ", but the record's own mean is imprecise";
  if (claim_.maximum && claim_.samples > 1) {
    const double rest = (claim_.value * claim_.samples - *claim_.maximum) / (claim_.samples - 1);
    message += fmt::format(": without its slowest trial it is {}", formatTime(rest));
  }
  return Outcome::because(Reason::impreciseRecord, message);
}

std::string StoppingRule::distance() const {
  if (claim_.form == TimingClaim::Form::speedup) {
    return fmt::format("the speed-up was {}, where {} is claimed", formatFactor(*estimate()),
                       formatFactor(claim_.value));
  }
  if (claim_.form == TimingClaim::Form::lead) {
    return fmt::format("the run that is claimed fastest was {} as fast as its nearest rival",
                       formatFactor(*estimate()));
  }
  const double change = *estimate() / claim_.value - 1;
  return fmt::format("the rerun took {:.1f}% {} than reported", std::abs(change) * 100,
                     change < 0 ? "less time" : "more time");
}

}  // namespace ki
