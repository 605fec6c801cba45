#include "rerun/record/record_plan.h"

#include "rerun/plan/read_job.h"
#include "rerun/runners/runner.h"

namespace ki {

JobManifests RecordPlan::manifestsOf(const MadeManifest& implementation, std::deque<Tree>& trees) const {
  return {.implementation = implementation.read(trees.emplace_back()),
          .workload = workload->read(trees.emplace_back()),
          .protocol = protocol->read(trees.emplace_back()),
          .operation = operation->read(trees.emplace_back()),
          .axes = axes};
}

void RecordPlan::enter(Entrant entrant, std::string name, Job job, const PlanContext& context) {
  // An odd number, so that one round is the median.
  constexpr size_t kSolutionRounds = 5;
  job.timing.listsImports = findRunner(job.interface)->runsPython;
  Tree tree;
  const std::string_view statistic = protocol->read(tree).at("/spec/measurement/primaryStatistic").text();
  entrant.result.plan = {.name = std::move(name),
                         .claim = {.isMedian = canonicalStatistic(statistic) == "median"},
                         .roundsToRecord = isSolution ? kSolutionRounds : 1,
                         .isAudited = entrants.empty()};
  entrant.result.plan.adopt(std::move(job), {}, context.environment, context.method);
  entrants.push_back(std::move(entrant));
}

Expected<RecordPlan> planManifests(const RecordRequest& request, const PlanContext& context) {
  const GivenManifests given({request.project, request.workload, request.implementation, request.protocol},
                             context.settings, context.jobs);
  if (auto fault = given.unreadable()) return tl::unexpected(*fault);
  const Record& project = given.require(request.project, {Kind::project});
  const Record& workload = given.require(request.workload, kWorkloadKinds);
  const Record& implementation = given.require(request.implementation, {Kind::implementation});
  const Record& protocol = given.require(request.protocol, {Kind::protocol});
  for (const Record* record : {&workload, &project, &implementation, &protocol}) {
    if (auto fault = given.faultOf(*record)) return tl::unexpected(*fault);
  }
  const Workload& chosen = *workload.as<Workload>();
  RecordPlan plan{.operation = given.manifestOf(*chosen.operation()),
                  .workload = given.manifestOf(chosen),
                  .protocol = given.manifestOf(protocol),
                  .axes = axesOf(chosen),
                  .host = request.host,
                  .gpus = context.settings.gpus};
  const ManifestRef code = given.manifestOf(implementation);
  std::deque<Tree> trees;
  Expected<Job> job = context.sources.loadJob(plan.manifestsOf(*code, trees), given.catalog());
  if (!job) return tl::unexpected(job.error());
  plan.enter({given.manifestOf(project), code}, code->name, std::move(*job), context);
  return plan;
}

}  // namespace ki
