#include "rerun/record/recording.h"

#include <filesystem>

#include "base/error.h"
#include "base/file.h"
#include "rerun/measure/inspection.h"
#include "rerun/plan/checked_records.h"
#include "rerun/record/submission.h"
#include "rerun/runners/job_rounds.h"

namespace ki {
namespace {

/// Adds one round to `result`. Gives the reason why it is not fit to be a record, if it is not.
std::optional<Outcome> measureOnce(Verification& result, Workers& workers, const RerunSettings& settings) {
  if (const Device* device = workers.onHost() ? nullptr : std::get_if<Device>(&workers.device())) {
    if (device->mig) return Outcome::because(Reason::hardwareMismatch, *hardwareDifference({}, *device));
  }
  beginMeasuring(result, workers, settings);
  std::optional<Outcome> failure = JobRounds(*result.job, workers).addRound(result.rounds);
  noteConditions(result);
  if (failure) return failure;
  if (auto rehearsed = rehearsalOutcome(workers, settings)) return rehearsed;
  if (auto disturbance = findDisturbance(result.rounds.front())) return disturbance;
  return findUnfitForRecord(result.job->conditions, result.rounds);
}

/// Some rules need the run, such as whether the implementation supports this card.
std::optional<Outcome> lintSubmission(const RecordedSubmission& submission, const RecordInputs& inputs,
                                      std::vector<std::string>& notes) {
  const LintResult result =
      lint({.files = {{Input::fromText(std::string(kSubmissionFile), submission.manifests)}},
            .gpus = inputs.gpus});
  for (const Finding& finding : result.findings) {
    const std::string text =
        fmt::format("{}[{}]: {}", nameOf(finding.severity), finding.rule, finding.message);
    if (finding.severity == Severity::error) {
      return Outcome::because(Reason::invalidRecord, "the record would have " + text);
    }
    notes.push_back("the record has " + text);
  }
  return {};
}

Outcome measureAndWrite(const RecordInputs& inputs, Workers& workers, const RerunSettings& settings,
                        const std::filesystem::path& directory, Verification& result) {
  if (auto unfit = measureOnce(result, workers, settings)) return *unfit;
  const Figure heldClockMHz = result.job->conditions.clocksLocked ? smClockOf(result.rounds) : Figure();
  if (heldClockMHz) {
    result.notes.push_back(fmt::format(
        "the clock stayed at {:g} MHz, which the record states; NVML does not say whether it was locked",
        *heldClockMHz));
  }
  const RecordedSubmission submission =
      recordRound(inputs.project, inputs.manifests, result.rounds.front(), heldClockMHz);
  if (auto fault = lintSubmission(submission, inputs, result.notes)) return *fault;

  requireNoRecordIn(directory);
  writeFileAtomically(directory / kRawSamplesFile, submission.rawSamples);
  writeFileAtomically(directory / kSubmissionFile, submission.manifests);
  result.run = submission.run;
  result.name = submission.runName;
  result.measuredNs = submission.primaryNs;
  result.directory = directory;
  if (promisesCorrectness(inputs.manifests)) {
    result.notes.emplace_back(
        "its status is incomplete_evidence, because the workload or protocol asks for a check of the output, "
        "which kiverify does not make. Make that check and set the status, or use the comparator "
        "not_asserted");
  }
  return {Verdict::recorded, Reason::none, "wrote " + (directory / kSubmissionFile).string()};
}

}  // namespace

void requireNoRecordIn(const std::string& directory) {
  for (const std::string_view name : {kSubmissionFile, kRawSamplesFile}) {
    const std::filesystem::path path = std::filesystem::path(directory) / name;
    if (std::filesystem::exists(path))
      throw Error("{} exists; remove it, or choose another --out", path.string());
  }
}

Verification recordRun(const RecordInputs& inputs, const SourceFiles& sources, Workers& workers,
                       const RerunSettings& settings, const std::string& directory) {
  Verification result{.name = std::string(inputs.manifests.implementation["metadata"]["name"].text())};
  OrOutcome<Job> job = sources.loadJob(inputs.manifests);
  if (const auto* refusal = std::get_if<Outcome>(&job)) {
    result.outcome = *refusal;
    return result;
  }
  result.job = std::get<Job>(std::move(job));
  result.notes = result.job->timing.notes;
  // Their values stay out of the record, since one may be a secret.
  const auto unstated = readStatedVariables({}, result.job->sourceBytes, false).unstated;
  if (!unstated.empty()) result.notes.push_back(describeUnstated(unstated));
  result.outcome = measureAndWrite(inputs, workers, settings, directory, result);
  return result;
}

}  // namespace ki
