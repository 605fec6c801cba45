#include "rerun/verify/measured_run.h"

#include "rerun/audit/audit.h"
#include "rerun/audit/reference.h"
#include "rerun/measure/inspection.h"

namespace ki {
namespace {

const Job& readyJob(Verification& verification, Workers& workers, const RerunSettings& settings) {
  Job& job = *verification.job;
  job.timing.trials = settings.trials.value_or(job.timing.trials);
  if (workers.onHost()) job.timing.flushBytes = 0;
  verification.removedVariables = removedVariables(job.variables, workers.onHost());
  for (std::string& note : variableNotes(job.variables, verification.removedVariables)) {
    verification.notes.push_back(std::move(note));
  }
  sizeOutputs(job, workers);
  return job;
}

}  // namespace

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

MeasuredRun::MeasuredRun(Verification& verification, Workers& workers, const RerunSettings& settings)
    : verification_(verification),
      workers_(workers),
      settings_(settings),
      rounds_(readyJob(verification, workers, settings), workers) {}

std::optional<Outcome> MeasuredRun::audit() {
  if (settings_.onRound) settings_.onRound(0);
  OrOutcome<Audit> result =
      auditJob(*verification_.job, rounds_, workers_, {verification_.rounds, verification_.notes});
  if (const auto* failure = std::get_if<Outcome>(&result)) return *failure;
  verification_.audit = std::get<Audit>(std::move(result));
  return {};
}

std::optional<Outcome> MeasuredRun::addRound(std::vector<Round>& rounds) {
  if (settings_.onRound) settings_.onRound(rounds.size() + 1);
  return rounds_.addRound(rounds);
}

void MeasuredRun::noteConditions() {
  addRoundNotes(verification_.rounds, verification_.notes);
  for (std::string& note : uncheckedConditions(verification_.job->conditions, verification_.rounds)) {
    verification_.notes.push_back(std::move(note));
  }
}

}  // namespace ki
