#include "rerun/record/solution_plan.h"

#include <filesystem>

#include "base/embedded.h"
#include "base/strings.h"
#include "document/json.h"
#include "model/slug.h"
#include "rerun/audit/reference.h"
#include "rerun/plan/read_job.h"
#include "rerun/record/problem.h"
#include "rerun/runners/runner.h"

namespace ki {
namespace {

ManifestRef defaultProtocol() {
  Tree tree;
  return sealManifest(parseTrustedJson(embeddedFile("data/protocol.json"), tree));
}

std::vector<std::string> filesAmong(const RecordRequest& request) {
  std::vector<std::string> files;
  for (const std::string& argument : {request.project, request.workload, request.protocol}) {
    if (std::filesystem::exists(argument)) files.push_back(argument);
  }
  return files;
}

class SolutionPlanner {
 public:
  SolutionPlanner(const RecordRequest& request, const PlanContext& context, Supervisor& supervisor)
      : request_(request),
        context_(context),
        supervisor_(supervisor),
        solution_(readSolution(request.solution, !request.problem.empty())),
        given_(filesAmong(request), context.settings, context.jobs),
        plan_{.protocol = defaultProtocol(),
              .isSolution = true,
              .host = request.host,
              .gpus = context.settings.gpus} {}

  Expected<RecordPlan> plan() {
    std::string name = request_.name.empty() ? solution_.stem() : request_.name;
    if (slugOf(lowercase(name)).empty()) name = "solution";
    ManifestRef project = projectNamed(name);
    std::optional<Outcome> fault = given_.unreadable();
    if (!fault) fault = take(request_.project, Kind::project, project);
    if (!fault) fault = take(request_.protocol, Kind::protocol, plan_.protocol);
    if (!fault) fault = request_.problem.empty() ? takeWorkload() : takeProblem();
    if (solution_.fileName == reference_.fileName && solution_.bytes != reference_.bytes)
      solution_.fileName.insert(0, "solution_");
    if (!fault)
      fault = enter(solution_, name, {project, implementationOf(solution_, name, plan_.operation->digest)});
    if (!fault) fault = enterReference();
    if (fault) return tl::unexpected(*fault);
    return std::move(plan_);
  }

 private:
  std::string referenceName() const {
    const std::string stem = reference_.stem();
    return stem.ends_with("reference") ? stem : stem + "-reference";
  }

  std::optional<Outcome> take(const std::string& argument, Kind kind, ManifestRef& manifest) const {
    if (argument.empty()) return {};
    const Record& record = given_.require(argument, {kind});
    manifest = given_.manifestOf(record);
    return given_.faultOf(record);
  }

  std::optional<Outcome> takeProblem() {
    reference_ = readCodeFile(request_.problem);
    if (!reference_.fileName.ends_with(".py")) reference_.fileName += ".py";
    found_ = {.code = Bundle::ofFile(reference_.path, reference_.bytes)};
    Expected<ProblemManifests> described =
        describeProblem(reference_, request_.precision, given_, supervisor_);
    if (!described) return described.error();
    problem_ = std::move(*described);
    plan_.operation = problem_.operation;
    plan_.workload = problem_.workload;
    return {};
  }

  std::optional<Outcome> takeWorkload() {
    const Record& workload = given_.require(request_.workload, kWorkloadKinds);
    if (auto fault = given_.faultOf(workload)) return fault;
    plan_.setWorkload(given_, *workload.as<Workload>());
    Tree tree;
    const Node operation = plan_.operation->read(tree);
    found_ = context_.sources.findReference(operation);
    if (!found_.code) {
      const bool isNeeded = !found_.isUnnamed || solution_.interface == kSolutionInterface;
      return isNeeded ? std::optional(Outcome::because(Reason::sourceMissing, found_.absence)) : std::nullopt;
    }
    const std::filesystem::path uri = operation.at("/spec/reference/artifact/uri").text();
    reference_ = {found_.code->path, found_.code->text(),
                  uri.extension() == ".py" ? uri.filename() : "reference.py"};
    return {};
  }

  std::optional<Outcome> enter(const CodeFile& code, const std::string& name, const Entrant& entrant) {
    for (const ManifestRef& manifest :
         {entrant.project, plan_.operation, plan_.workload, entrant.implementation}) {
      if (!manifest->fault.empty()) return Outcome::because(Reason::invalidRecord, manifest->fault);
    }
    std::deque<Tree> trees;
    Expected<Job> job = readJob(plan_.manifestsOf(*entrant.implementation, trees));
    if (!job) return job.error();
    job->reference = found_;
    job->code = Bundle::ofFile(code.path, code.bytes);
    plan_.enter(entrant, name, std::move(*job), context_);
    return {};
  }

  std::optional<Outcome> enterReference() {
    if (!found_.code) return {};
    bool isModel = !request_.problem.empty();
    // A CUDA kernel needs no PyTorch that can use the card, but timing its reference does.
    if (!isModel || solution_.interface == kCudaInterface) {
      RunPlan& solution = plan_.entrants[0].result.plan;
      const Expected<ReferenceRun> tried = tryReference(*solution.job, supervisor_);
      if (!tried) return tried.error();
      isModel = tried->isModel;
      if (!tried->onGpu && !supervisor_.onHost()) {
        solution.notes.emplace_back("the reference is not timed, so the record claims no speed-up");
        return {};
      }
    }
    reference_.interface = isModel ? kEagerInterface : kFunctionInterface;
    reference_.symbol = isModel ? "Model.forward" : "run";
    const std::string name = referenceName();
    const auto fault =
        enter(reference_, name,
              problem_.implementation
                  ? Entrant{problem_.project, problem_.implementation}
                  : Entrant{projectNamed(name), implementationOf(reference_, name, plan_.operation->digest)});
    return fault ? std::optional(fault->about("the reference")) : std::nullopt;
  }

  const RecordRequest& request_;
  const PlanContext& context_;
  Supervisor& supervisor_;
  CodeFile solution_;
  GivenManifests given_;
  RecordPlan plan_;
  ProblemManifests problem_;
  CodeFile reference_;
  ReferenceCode found_;
};

}  // namespace

Expected<RecordPlan> planSolution(const RecordRequest& request, const PlanContext& context,
                                  Supervisor& supervisor) {
  return SolutionPlanner(request, context, supervisor).plan();
}

}  // namespace ki
