#include "rerun/verify/rerun.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/strings.h"
#include "rerun/measure/inspection.h"
#include "rerun/runners/job_rounds.h"

namespace ki {
namespace {

std::vector<Excuse> excusesOf(const Verification& verification) {
  std::vector<Excuse> excuses = cardExcuses(verification.job->conditions, verification.rounds);
  excuses.insert(excuses.end(), verification.excuses.begin(), verification.excuses.end());
  return excuses;
}

Outcome runRounds(Verification& verification, Workers& workers, const RerunSettings& settings,
                  StoppingRule& rule) {
  JobRounds rounds(*verification.job, workers);
  while (true) {
    if (settings.onRound) settings.onRound(verification.rounds.size() + 1);
    if (auto failure = rounds.addRound(verification.rounds)) return *failure;
    const Round& round = verification.rounds.back();
    rule.setExcuses(excusesOf(verification));
    const std::optional<Outcome> decided =
        rule.add(summarizeSamples(round.samplesNs), summarizeSamples(round.hostNs).mean,
                 round.fillsNs.empty() ? 0 : summarizeSamples(round.fillsNs).median);
    if (auto rehearsed = rehearsalOutcome(workers, settings)) return *rehearsed;
    if (auto disturbance = findDisturbance(round)) return *disturbance;
    if (auto other = findOtherConditions(verification.job->conditions, verification.rounds)) return *other;
    if (decided) return *decided;
  }
}

/// Whether the outcome says something of the times, and so needs a steady card.
bool restsOnTimes(const Outcome& outcome) {
  return outcome.verdict == Verdict::reproduced || outcome.verdict == Verdict::notReproduced ||
         outcome.reason == Reason::undecided || outcome.reason == Reason::launchBound ||
         outcome.reason == Reason::impreciseRecord;
}

Outcome runCalibrated(Verification& verification, Workers& workers, Calibrator& calibrator,
                      const RerunSettings& settings, StoppingRule& rule) {
  const OrOutcome<CalibrationRecord> opened = calibrator.open();
  Outcome outcome = runRounds(verification, workers, settings, rule);
  if (verification.rounds.empty()) return outcome;
  if (const auto* failure = std::get_if<Outcome>(&opened)) {
    verification.notes.push_back(
        fmt::format("the card's steadiness was not checked: in the calibration, {}{}{}", failure->message,
                    failure->log.empty() ? "" : ": ", failure->log));
    return outcome;
  }
  verification.calibration = std::get<CalibrationRecord>(opened);
  return restsOnTimes(outcome) ? calibrator.close(*verification.calibration).value_or(outcome) : outcome;
}

}  // namespace

void checkHardware(Verification& verification, Workers& workers) {
  if (!verification.isReady() || workers.onHost()) return;
  if (const auto* failure = std::get_if<Outcome>(&workers.device())) {
    verification.outcome = *failure;
  } else if (auto difference =
                 hardwareDifference(verification.hardware, std::get<Device>(workers.device()))) {
    verification.outcome = Outcome::because(Reason::hardwareMismatch, *difference);
  }
}

void rerun(Verification& verification, Workers& workers, Calibrator& calibrator,
           const RerunSettings& settings) {
  checkHardware(verification, workers);
  if (!verification.isReady()) return;
  beginMeasuring(verification, workers, settings);
  StoppingRule rule(verification.claim, settings.tolerance);
  verification.outcome = rehearsalOutcome(workers, settings)
                             ? runRounds(verification, workers, settings, rule)
                             : runCalibrated(verification, workers, calibrator, settings, rule);
  verification.measuredNs = rule.estimate();
  verification.intervalNs = rule.interval();

  noteConditions(verification);
  if (!verification.rounds.empty()) {
    for (const Excuse& excuse : cardExcuses(verification.job->conditions, verification.rounds)) {
      if (!contains(verification.outcome.message, excuse.why)) addNote(verification.notes, excuse.why);
    }
  }
  if (rule.isLaunchBound() && !workers.onHost()) {
    verification.notes.emplace_back("the call held the host for over 80% of its time, so it is launch-bound");
  }
}

void beginMeasuring(Verification& verification, const Workers& workers, const RerunSettings& settings) {
  Job& job = *verification.job;
  job.timing.trials = settings.trials.value_or(job.timing.trials);
  if (workers.onHost()) job.timing.flushBytes = 0;
  verification.removedVariables = removedVariables(job.variables, workers.onHost());
  for (std::string& note : variableNotes(job.variables, verification.removedVariables)) {
    verification.notes.push_back(std::move(note));
  }
}

void noteConditions(Verification& verification) {
  addRoundNotes(verification.rounds, verification.notes);
  for (std::string& note : uncheckedConditions(verification.job->conditions, verification.rounds)) {
    verification.notes.push_back(std::move(note));
  }
}

std::optional<Outcome> rehearsalOutcome(const Workers& workers, const RerunSettings& settings) {
  if (workers.onHost()) {
    return Outcome::because(Reason::cpuRehearsal,
                            "the code ran on the CPU, which says nothing of a GPU's time");
  }
  if (settings.trials) {
    return Outcome::because(Reason::shortenedRun,
                            "the code ran, but with --trials and not as the protocol says");
  }
  return {};
}

}  // namespace ki
