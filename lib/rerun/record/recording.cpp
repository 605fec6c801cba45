#include "rerun/record/recording.h"

#include "authoring/destination.h"
#include "base/error.h"
#include "rerun/record/folder.h"
#include "rerun/record/solution_plan.h"

namespace ki {
namespace {

/// Gives the entrants their results.
std::optional<PairResult> measureEntrants(RecordPlan& plan, Pipeline pipeline, const Method& method) {
  RunResult& subject = plan.entrants[0].result;
  if (plan.entrants.size() == 1) {
    subject = pipeline.measure(subject.plan);
    return {};
  }
  PairResult pair = pipeline.measure(PairPlan{.name = subject.plan.name + "-vs-reference",
                                              .runs = {subject.plan, plan.entrants[1].result.plan}});
  for (size_t index = 0; index < plan.entrants.size(); ++index) {
    RunResult& run = plan.entrants[index].result;
    run.measured = pair.measured.runs[index];
    run.judgement = judge(run.plan, run.measured, method);
  }
  return pair;
}

/// Why an entrant's rounds are not whole, if that is so.
std::optional<Outcome> findInterruption(const RecordPlan& plan, const Method& method) {
  for (const Entrant& entrant : plan.entrants) {
    const RunResult& run = entrant.result;
    Outcome outcome = run.judgement.outcome;
    if (method.isRehearsal() ? !findObstacle(run.plan, run.measured, method)
                             : outcome.verdict <= Verdict::recorded)
      continue;
    if (run.plan.isAudited) return outcome;
    if (outcome.reason == Reason::workerFailed) outcome.reason = Reason::referenceFailed;
    return outcome.about("the reference");
  }
  return {};
}

Outcome saveRecord(RecordPlan& plan, std::optional<PairResult>& pair, const std::string& directory) try {
  auto files = composeRecord(plan, pair);
  if (!files) return files.error();
  requireNoRecordIn(directory);
  std::filesystem::create_directories(std::filesystem::path(directory + "/..").lexically_normal());
  writeNewFiles(directory, std::move(*files), false);
  plan.entrants[0].result.directory = directory;
  return {Verdict::recorded, Reason::none,
          "wrote " + (std::filesystem::path(directory) / kSubmissionFile).string()};
} catch (const std::runtime_error& error) {
  // The measurement is finished, and is shown all the same.
  return Outcome::because(Reason::notSaved, error.what());
}

}  // namespace

Results makeRecord(const RecordRequest& request, const std::string& directory, const PlanContext& context,
                   Supervisor& supervisor, const Listener& listener) {
  requireNoRecordIn(directory);
  Expected<RecordPlan> plan =
      request.solution.empty() ? planManifests(request, context) : planSolution(request, context, supervisor);
  if (plan && !supervisor.onHost() && supervisor.device() && supervisor.device()->mig)
    plan = failWith(Reason::hardwareMismatch, *hardwareDifference({}, *supervisor.device()));
  if (!plan)
    return {{{.plan = {.name = request.implementation + request.solution}, .judgement = {plan.error()}}}};
  requireRoomForSources(*plan, directory);

  std::optional<PairResult> pair =
      measureEntrants(*plan, {supervisor, context.method, listener}, context.method);
  RunResult& subject = plan->entrants[0].result;
  if (auto interruption = findInterruption(*plan, context.method)) {
    subject.judgement.outcome = *interruption;
    return {{subject}};
  }
  const Outcome outcome =
      context.method.isRehearsal() ? subject.judgement.outcome : saveRecord(*plan, pair, directory);
  Results results;
  for (Entrant& entrant : plan->entrants) {
    entrant.result.judgement.outcome = outcome;
    if (outcome.verdict != Verdict::recorded) entrant.result.plan.run.reset();
    if (pair) pair->plan.runs[results.runs.size()] = entrant.result.plan;
    results.runs.push_back(entrant.result);
  }
  if (!pair || outcome.verdict == Verdict::refused) return results;
  pair->judgement.outcome = outcome;
  if (outcome.verdict == Verdict::recorded) {
    pair->judgement.outcome.message =
        pair->plan.comparison ? "the record claims this speed-up"
                              : "the record claims no speed-up, since the outputs were not compared";
  }
  results.pairs.push_back(*pair);
  return results;
}

Results checkSolution(const RecordRequest& request, const PlanContext& context, Supervisor& supervisor,
                      const Listener& listener) {
  const Expected<RecordPlan> plan = planSolution(request, context, supervisor);
  if (!plan) return {{{.plan = {.name = request.solution}, .judgement = {plan.error()}}}};
  return {{Pipeline(supervisor, context.method, listener).check(plan->entrants[0].result.plan)}};
}

int exitCodeOfRecording(const Results& recording) {
  const RunResult& subject = recording.runs.front();
  if (subject.judgement.outcome.reason == Reason::notSaved) return 2;
  const std::optional<Audit>& audit = subject.measured.audit;
  return exitCodeOf(audit && audit->failed() ? Verdict::notReproduced : subject.judgement.outcome.verdict);
}

}  // namespace ki
