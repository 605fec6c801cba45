#include "rerun/verify/pair.h"

#include <fmt/format.h>
#include <algorithm>

namespace ki {
namespace {

/// A claim that one run's time over another's has some value.
struct RatioClaim {
  StoppingRule rule;
  size_t faster;
  /// The other run. Without one, it is whichever is nearest.
  std::optional<size_t> slower;
  std::optional<Outcome> outcome;

  void add(const std::vector<RoundTime>& times) {
    const RoundTime* rival = nullptr;
    for (size_t index = 0; index < times.size(); ++index) {
      if (index == faster || (slower && index != *slower)) continue;
      if (rival == nullptr || times[index].valueNs < rival->valueNs) rival = &times[index];
    }
    const RoundTime& own = times[faster];
    const double ratio = rival->valueNs / own.valueNs;
    outcome = rule.observe(ratio, ratio * ratio * (own.relativeVariance + rival->relativeVariance),
                           own.isLaunchBound || rival->isLaunchBound);
  }
};

std::vector<RatioClaim> claimsOf(const PairVerification& pair, double tolerance) {
  std::vector<RatioClaim> claims;
  if (pair.speedup)
    claims.push_back({{{.value = *pair.speedup, .form = TimingClaim::Form::speedup}, tolerance}, 0, 1});
  if (pair.fastest)
    claims.push_back({{{.value = 1, .form = TimingClaim::Form::lead}, tolerance}, *pair.fastest});
  return claims;
}

/// A claim that fails decides. Else one that is open does, and else the first. Nothing while more rounds are
/// needed.
std::optional<Outcome> outcomeOf(const std::vector<RatioClaim>& claims) {
  for (const RatioClaim& claim : claims) {
    if (claim.outcome && claim.outcome->verdict == Verdict::notReproduced) return claim.outcome;
  }
  if (std::ranges::any_of(claims, [](const RatioClaim& claim) { return !claim.outcome; })) return {};
  return claims.back().outcome->verdict == Verdict::reproduced ? claims.front().outcome
                                                               : claims.back().outcome;
}

Outcome takeTurns(PairVerification& pair, const std::vector<Rerun*>& reruns, std::vector<RatioClaim>& claims,
                  const Verification* foreign) {
  std::vector<std::vector<Round>> rounds(reruns.size());
  while (true) {
    std::vector<RoundTime> times;
    std::vector<Excuse> excuses;
    std::optional<Outcome> unfit;
    for (size_t index = 0; index < reruns.size(); ++index) {
      const Verification& run = reruns[index]->verification();
      const std::optional<Outcome> fault = reruns[index]->lendRound(rounds[index]);
      if (rounds[index].size() == pair.timesNs.size() || rounds[index].back().refusal != Reason::none)
        return fault->about(run.name);
      if (!unfit) unfit = fault;
      times.emplace_back(rounds[index].back(), run.claim.isMedian);
      // Whichever way a condition moves a run's time, it moves the ratio one way or the other.
      for (const Excuse& excuse : excusesOf(run, rounds[index]))
        excuses.push_back({Reason::none, excuse.why, excuse.reach});
    }
    pair.device = rounds[0].back().device;
    std::ranges::transform(times, std::back_inserter(pair.timesNs.emplace_back()), &RoundTime::valueNs);
    for (RatioClaim& claim : claims) {
      claim.rule.setExcuses(excuses);
      if (!claim.outcome) claim.add(times);
    }
    if (unfit) return *unfit;
    if (foreign != nullptr) {
      if (pair.timesNs.size() == kUnjudgedRounds) return onOtherHardware(*foreign);
    } else if (auto decided = outcomeOf(claims)) {
      return *decided;
    }
  }
}

}  // namespace

RoundTime::RoundTime(const Round& round, bool isMedian) {
  const SampleSummary summary = summarizeSamples(round.samplesNs);
  // No event tells a time under a nanosecond, and a ratio needs one above 0.
  valueNs = std::max(1.0, isMedian ? summary.median : summary.mean);
  relativeVariance = summary.variance() / static_cast<double>(summary.count) / (valueNs * valueNs);
  isLaunchBound = holdsTheHost(summary, summarizeSamples(round.hostNs).mean, fillTimeOf(round));
}

void rerunPair(PairVerification& pair, const std::vector<Rerun*>& reruns, Workers& workers,
               Calibrator& calibrator, const RerunSettings& settings) {
  const Verification* foreign = nullptr;
  for (const Rerun* rerun : reruns) {
    const Verification& run = rerun->verification();
    if (rerun->obstacle()) {
      pair.outcome = rerun->obstacle()->about(run.name);
      return;
    }
    if (!run.otherHardware.empty()) foreign = &run;
    if (run.audit->failed())
      pair.notes.push_back(fmt::format("the audit of {} failed here: {}", run.name, run.audit->message));
    if (run.audit->status == Audit::Status::unavailable && run.audit->reason != Reason::isReference) {
      pair.notes.push_back(
          fmt::format("the outputs of {} were not compared: {}", run.name, run.audit->message));
    }
  }
  std::optional<OrOutcome<CalibrationRecord>> calibration;
  if (foreign == nullptr && !rehearsalOutcome(workers, settings)) calibration = calibrator.open();
  std::vector<RatioClaim> claims = claimsOf(pair, settings.tolerance);
  pair.outcome = takeTurns(pair, reruns, claims, foreign);
  pair.measured = claims.front().rule.estimate();
  pair.interval = claims.front().rule.interval();
  if (!calibration || !restsOnTimes(pair.outcome)) return;
  if (auto* record = std::get_if<CalibrationRecord>(&*calibration)) {
    pair.outcome = calibrator.close(*record).value_or(pair.outcome);
  } else {
    pair.notes.push_back("the card's steadiness was not checked: in the calibration, " +
                         std::get<Outcome>(*calibration).message);
  }
}

}  // namespace ki
