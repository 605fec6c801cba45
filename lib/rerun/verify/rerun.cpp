#include "rerun/verify/rerun.h"

#include <fmt/format.h>
#include <algorithm>
#include "base/strings.h"
#include "rerun/measure/inspection.h"

namespace ki {

std::vector<Excuse> excusesOf(const Verification& verification, const std::vector<Round>& rounds) {
  std::vector<Excuse> excuses = cardExcuses(verification.job->conditions, rounds);
  excuses.insert(excuses.end(), verification.excuses.begin(), verification.excuses.end());
  return excuses;
}

double fillTimeOf(const Round& round) {
  return round.fillsNs.empty() ? 0 : summarizeSamples(round.fillsNs).median;
}

bool restsOnTimes(const Outcome& outcome) {
  return outcome.verdict == Verdict::reproduced || outcome.reason == Reason::slower ||
         outcome.reason == Reason::faster || outcome.reason == Reason::undecided ||
         outcome.reason == Reason::launchBound || outcome.reason == Reason::impreciseRecord;
}

Outcome onOtherHardware(const Verification& verification) {
  return Outcome::because(Reason::otherHardware,
                          verification.otherHardware +
                              "; what follows holds for this card only, and is no verdict on the record");
}

void checkHardware(Verification& verification, Workers& workers, const RerunSettings& settings) {
  if (!verification.isReady() || workers.onHost()) return;
  if (const auto* failure = std::get_if<Outcome>(&workers.device())) {
    verification.outcome = *failure;
    return;
  }
  auto difference = hardwareObstacle(verification.hardware);
  if (!difference) difference = hardwareDifference(verification.hardware, std::get<Device>(workers.device()));
  if (!difference) return;
  if (settings.anyGpu) {
    verification.otherHardware = *difference;
  } else {
    verification.outcome =
        Outcome::because(Reason::hardwareMismatch, *difference + std::string(kAnyGpuOffer));
  }
}

Rerun::Rerun(Verification& verification, Workers& workers, Calibrator& calibrator,
             const RerunSettings& settings)
    : verification_(verification),
      workers_(workers),
      calibrator_(calibrator),
      settings_(settings),
      rule_(verification.claim, settings.tolerance) {
  checkHardware(verification, workers, settings);
  if (!verification.isReady()) {
    obstacle_ = verification.outcome;
    return;
  }
  if (settings.onStart) settings.onStart();
  obstacle_ = measurement_.emplace(verification, workers, settings).audit();
  const bool isJudged = !rehearsalOutcome(workers, settings) && verification.otherHardware.empty();
  if (!obstacle_ && isJudged && verification.audit->failed()) {
    obstacle_ = Outcome::because(verification.audit->reason, verification.audit->message);
  }
  if (obstacle_) {
    settle(*obstacle_);
  } else if (isJudged) {
    calibration_ = calibrator.open();
  }
}

std::optional<Outcome> Rerun::findUnfit(const std::vector<Round>& rounds) const {
  if (auto rehearsed = rehearsalOutcome(workers_, settings_)) return rehearsed;
  if (auto disturbance = findDisturbance(rounds.back())) return disturbance;
  if (!verification_.otherHardware.empty()) return {};
  return findOtherConditions(verification_.job->conditions, rounds);
}

void Rerun::takeOwnRound() {
  std::vector<Round>& rounds = verification_.rounds;
  obstacle_ = measurement_->addRound(rounds);
  if (obstacle_) return settle(*obstacle_);
  const Round& round = rounds.back();
  rule_.setExcuses(excusesOf(verification_, rounds));
  const std::optional<Outcome> decided =
      rule_.add(summarizeSamples(round.samplesNs), summarizeSamples(round.hostNs).mean, fillTimeOf(round));
  if (auto unfit = findUnfit(rounds)) return settle(*unfit);
  if (!verification_.otherHardware.empty()) {
    if (rounds.size() == kUnjudgedRounds) settle(onOtherHardware(verification_));
  } else if (decided) {
    settle(*decided);
  }
}

std::optional<Outcome> Rerun::lendRound(std::vector<Round>& rounds) {
  if (obstacle_) return obstacle_;
  if (verification_.isReady()) {
    takeOwnRound();
    if (obstacle_) return obstacle_;
    rounds.push_back(verification_.rounds.back());
  } else if (auto failure = measurement_->addRound(rounds)) {
    return failure;
  }
  return findUnfit(rounds);
}

void Rerun::finish() {
  while (verification_.isReady()) takeOwnRound();
}

void Rerun::settle(const Outcome& outcome) {
  Verification& one = verification_;
  one.outcome = outcome;
  if (calibration_ && !one.rounds.empty()) {
    if (const auto* failure = std::get_if<Outcome>(&*calibration_)) {
      one.notes.push_back(fmt::format("the card's steadiness was not checked: in the calibration, {}{}{}",
                                      failure->message, failure->log.empty() ? "" : ": ", failure->log));
    } else {
      one.calibration = std::get<CalibrationRecord>(*calibration_);
      if (restsOnTimes(outcome)) one.outcome = calibrator_.close(*one.calibration).value_or(outcome);
    }
  }
  one.measuredNs = rule_.estimate();
  one.intervalNs = rule_.interval();

  measurement_->noteConditions();
  if (!one.rounds.empty()) {
    for (const Excuse& excuse : cardExcuses(one.job->conditions, one.rounds)) {
      if (!contains(one.outcome.message, excuse.why)) addNote(one.notes, excuse.why);
    }
  }
  if (rule_.isLaunchBound() && !workers_.onHost()) {
    one.notes.emplace_back("the call held the host for over 80% of its time, so it is launch-bound");
  }
}

bool countsAsTry(const Verification& one, const Workers& workers, const RerunSettings& settings, bool isDue) {
  if (!one.otherHardware.empty() || rehearsalOutcome(workers, settings)) return false;
  return one.outcome.verdict == Verdict::refused ? isDue && isFaultOfCode(one.outcome.reason)
                                                 : one.firstRound() != nullptr;
}

}  // namespace ki
