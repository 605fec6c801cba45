#include "rerun/record/recording.h"

#include "authoring/destination.h"
#include "base/error.h"
#include "rerun/record/folder.h"
#include "rerun/record/solution_plan.h"

namespace ki {
namespace {

/// Gives the entrants their results.
std::optional<PairResult> measureEntrants(RecordPlan& plan, Pipeline& pipeline, const Method& method) {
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

/// One workload, once it has been measured.
struct Finished {
  RecordPlan plan;
  std::optional<PairResult> pair;
  /// Not set if it has a part of the record, which is yet to be written.
  std::optional<Outcome> outcome;
};

Finished finishStep(const SweepStep& step, const std::string& directory, const Method& method,
                    Supervisor& supervisor, Pipeline& pipeline) {
  Expected<RecordPlan> plan = step.plan();
  if (plan && !supervisor.onHost() && supervisor.device() && supervisor.device()->mig)
    plan = failWith(Reason::hardwareMismatch, *hardwareDifference({}, *supervisor.device()));
  if (!plan) return {{.entrants = {{.result = {.plan = {.name = step.name}}}}}, {}, plan.error()};
  requireRoomForSources(*plan, directory);
  Finished finished{.pair = measureEntrants(*plan, pipeline, method),
                    .outcome = findInterruption(*plan, method)};
  if (finished.outcome) {
    plan->entrants.resize(1);
    finished.pair.reset();
  } else if (method.isRehearsal()) {
    finished.outcome = plan->entrants[0].result.judgement.outcome;
  }
  finished.plan = std::move(*plan);
  return finished;
}

Outcome saveRecord(const std::vector<RecordPart>& parts, const std::string& directory) try {
  requireNoRecordIn(directory);
  std::filesystem::create_directories(std::filesystem::path(directory + "/..").lexically_normal());
  writeNewFiles(directory, joinRecord(parts), false);
  return {Verdict::recorded, Reason::none,
          "wrote " + (std::filesystem::path(directory) / kSubmissionFile).string()};
} catch (const std::runtime_error& error) {
  // The measurement is finished, and is shown all the same.
  return Outcome::because(Reason::notSaved, error.what());
}

void addResults(Finished finished, const std::string& directory, Results& results) {
  const Outcome& outcome = *finished.outcome;
  std::optional<PairResult>& pair = finished.pair;
  const std::string label = finished.plan.label.empty() ? "" : fmt::format(" ({})", finished.plan.label);
  for (size_t index = 0; index < finished.plan.entrants.size(); ++index) {
    RunResult& run = results.runs.emplace_back(std::move(finished.plan.entrants[index].result));
    run.judgement.outcome = outcome;
    if (outcome.verdict == Verdict::recorded && index == 0) run.directory = directory;
    if (outcome.verdict != Verdict::recorded) {
      run.plan.run.reset();
      run.plan.name += label;
    } else if (!label.empty()) {
      run.judgement.outcome.message += label;
    }
    if (pair) pair->plan.runs[index] = run.plan;
  }
  if (!pair || outcome.verdict == Verdict::refused) return;
  pair->judgement.outcome = outcome;
  if (outcome.verdict == Verdict::recorded) {
    pair->judgement.outcome.message =
        pair->plan.comparison ? "the record claims this speed-up"
                              : "the record claims no speed-up, since the outputs were not compared";
  }
  pair->judgement.outcome.message += label;
  results.pairs.push_back(std::move(*pair));
}

}  // namespace

Results makeRecord(const RecordRequest& request, const std::string& directory, const PlanContext& context,
                   Supervisor& supervisor, const Listener& listener) {
  requireNoRecordIn(directory);
  const std::vector<SweepStep> steps =
      request.solution.empty()
          ? std::vector<SweepStep>{{request.implementation, [&] { return planManifests(request, context); }}}
          : planSolution(request, context, supervisor);
  Pipeline pipeline(supervisor, context.method, listener);
  std::vector<Finished> all;
  std::vector<RecordPart> parts;
  for (const SweepStep& step : steps) {
    if (listener.onWorkload && steps.size() > 1) listener.onWorkload(all.size() + 1, steps.size(), step.name);
    Finished& one = all.emplace_back(finishStep(step, directory, context.method, supervisor, pipeline));
    if (one.outcome) continue;
    if (steps.size() > 1) one.plan.fileSuffix = fmt::format("-{}", all.size());
    Expected<RecordPart> part = composeRecord(one.plan, one.pair);
    if (part) parts.push_back(std::move(*part));
    if (!part) one.outcome = part.error();
  }
  const Outcome saved = parts.empty() ? Outcome() : saveRecord(parts, directory);
  Results results;
  for (Finished& one : all) {
    one.outcome = one.outcome.value_or(saved);
    addResults(std::move(one), directory, results);
  }
  return results;
}

Results checkSolution(const RecordRequest& request, const PlanContext& context, Supervisor& supervisor,
                      const Listener& listener) {
  const std::vector<SweepStep> steps = planSolution(request, context, supervisor);
  Pipeline pipeline(supervisor, context.method, listener);
  Results results;
  for (const SweepStep& step : steps) {
    if (listener.onWorkload && steps.size() > 1)
      listener.onWorkload(results.runs.size() + 1, steps.size(), step.name);
    const Expected<RecordPlan> plan = step.plan();
    RunResult& run =
        results.runs.emplace_back(plan ? pipeline.check(plan->entrants[0].result.plan)
                                       : RunResult{.plan = {.name = step.name}, .judgement = {plan.error()}});
    if (plan && !plan->label.empty()) run.plan.name += fmt::format(" ({})", plan->label);
  }
  return results;
}

int exitCodeOfRecording(const Results& recording) {
  const auto isUnsaved = [](const RunResult& run) {
    return run.judgement.outcome.reason == Reason::notSaved;
  };
  const auto isWrong = [](const RunResult& run) {
    return run.measured.audit && run.measured.audit->failed();
  };
  if (std::ranges::any_of(recording.runs, isUnsaved)) return 2;
  return std::ranges::any_of(recording.runs, isWrong) ? exitCodeOf(Verdict::notReproduced)
                                                      : recording.exitCode();
}

}  // namespace ki
