#include "rerun/verification.h"

#include <algorithm>

#include "rerun/inspection.h"
#include "rerun/runner.h"

namespace ki {
namespace {

Outcome runRounds(Verification& verification, Workers& workers, const RerunSettings& settings,
                  StoppingRule& rule) {
  Runner runner(*verification.job, workers);
  while (true) {
    if (settings.onRound) settings.onRound(verification.rounds.size() + 1);
    OrOutcome<Round> next = runner.nextRound();
    if (const auto* failure = std::get_if<Outcome>(&next)) return *failure;
    const Round& round = verification.rounds.emplace_back(std::get<Round>(std::move(next)));
    const std::optional<Outcome> decided =
        rule.add(summarizeSamples(round.samplesNs), summarizeSamples(round.hostNs).mean);
    if (auto rehearsed = rehearsalOutcome(workers, settings)) return *rehearsed;
    if (auto disturbance = findDisturbance(round)) return *disturbance;
    if (decided) return *decided;
  }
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

void rerun(Verification& verification, Workers& workers, const RerunSettings& settings) {
  checkHardware(verification, workers);
  if (!verification.isReady()) return;
  adaptToRehearsal(verification.job->timing, workers, settings);
  StoppingRule rule(verification.claim, settings.tolerance);
  verification.outcome = runRounds(verification, workers, settings, rule);
  verification.measuredNs = rule.estimate();
  verification.intervalNs = rule.interval();

  for (std::string& note : conditionNotes(verification.rounds)) verification.notes.push_back(std::move(note));
  if (rule.isLaunchBound() && !workers.onHost()) {
    verification.notes.emplace_back("the call held the host for over 80% of its time, so it is launch-bound");
  }
}

void adaptToRehearsal(TimingPlan& timing, const Workers& workers, const RerunSettings& settings) {
  timing.trials = settings.trials.value_or(timing.trials);
  if (workers.onHost()) timing.flushBytes = 0;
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

size_t countOf(const std::vector<Verification>& verifications, Verdict verdict) {
  return std::count_if(verifications.begin(), verifications.end(),
                       [&](const Verification& one) { return one.outcome.verdict == verdict; });
}

int exitCodeOf(const std::vector<Verification>& verifications) {
  for (const Verdict verdict : {Verdict::notReproduced, Verdict::inconclusive, Verdict::refused}) {
    if (countOf(verifications, verdict) > 0) return exitCodeOf(verdict);
  }
  return 0;
}

}  // namespace ki
