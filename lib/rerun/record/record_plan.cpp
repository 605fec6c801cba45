#include "rerun/record/record_plan.h"

#include "rerun/plan/read_job.h"

namespace ki {

void RecordPlan::setWorkload(const GivenManifests& given, const Workload& chosen) {
  operation = given.manifestOf(*chosen.operation());
  workload = given.manifestOf(chosen);
  axes = axesOf(chosen);
}

JobManifests RecordPlan::manifestsOf(const MadeManifest& implementation, std::deque<Tree>& trees) const {
  return {.implementation = implementation.read(trees.emplace_back()),
          .workload = workload->read(trees.emplace_back()),
          .protocol = protocol->read(trees.emplace_back()),
          .operation = operation->read(trees.emplace_back()),
          .axes = axes};
}

OrOutcome<RecordPlan> planManifests(const RecordRequest& request, const SharedSettings& settings,
                                    const SourceFiles& sources, size_t jobs) {
  const GivenManifests given({request.project, request.workload, request.implementation, request.protocol},
                             settings, jobs);
  if (auto fault = given.unreadable()) return *fault;
  const Record& project = given.require(request.project, {Kind::project});
  const Record& workload = given.require(request.workload, kWorkloadKinds);
  const Record& implementation = given.require(request.implementation, {Kind::implementation});
  const Record& protocol = given.require(request.protocol, {Kind::protocol});
  for (const Record* record : {&workload, &project, &implementation, &protocol}) {
    if (auto fault = given.faultOf(*record)) return *fault;
  }
  RecordPlan plan{.protocol = given.manifestOf(protocol), .host = request.host, .gpus = settings.gpus};
  plan.setWorkload(given, *workload.as<Workload>());
  Entrant& entrant =
      plan.entrants.emplace_back(Entrant{given.manifestOf(project), given.manifestOf(implementation)});
  std::deque<Tree> trees;
  OrOutcome<Job> job = sources.loadJob(plan.manifestsOf(*entrant.implementation, trees));
  if (const auto* refusal = std::get_if<Outcome>(&job)) return *refusal;
  entrant.result = {.name = entrant.implementation->name, .job = std::get<Job>(std::move(job))};
  return plan;
}

}  // namespace ki
