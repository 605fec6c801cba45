#include "rerun/record/solution_plan.h"

#include <sys/utsname.h>

#include <filesystem>

#include "base/embedded.h"
#include "base/error.h"
#include "base/strings.h"
#include "document/json.h"
#include "model/slug.h"
#include "rerun/audit/reference.h"
#include "rerun/plan/read_job.h"
#include "rerun/record/problem.h"
#include "rerun/runners/runner.h"

namespace ki {
namespace {

std::string hostName() {
  utsname system{};
  if (::uname(&system) != 0) throw systemError("read", "this machine's name");
  return system.nodename;
}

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
  SolutionPlanner(const RecordRequest& request, const SharedSettings& settings, Workers& workers, size_t jobs)
      : request_(request),
        workers_(workers),
        solution_(readSolution(request.solution, !request.problem.empty())),
        given_(filesAmong(request), settings, jobs),
        plan_{.isSolution = true,
              .host = request.host.empty() ? hostName() : request.host,
              .gpus = settings.gpus} {}

  OrOutcome<RecordPlan> plan(const SourceFiles& sources) {
    if (auto fault = given_.unreadable()) return *fault;
    std::string name = request_.name.empty() ? solution_.stem() : request_.name;
    if (slugOf(lowercase(name)).empty()) name = "solution";
    ManifestRef project = projectNamed(name);
    plan_.protocol = defaultProtocol();
    if (auto fault = take(request_.project, Kind::project, project)) return *fault;
    if (auto fault = take(request_.protocol, Kind::protocol, plan_.protocol)) return *fault;
    if (auto fault = request_.problem.empty() ? takeWorkload(sources) : takeProblem()) return *fault;

    if (solution_.fileName == reference_.fileName && solution_.bytes != reference_.bytes)
      solution_.fileName.insert(0, "solution_");
    if (auto fault = enter(solution_, project, implementationOf(solution_, name, plan_.operation->digest)))
      return *fault;
    plan_.entrants[0].result.name = name;
    if (auto fault = enterReference()) return *fault;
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
    found_ = {true, reference_.path, reference_.bytes};
    OrOutcome<ProblemManifests> described = describeProblem(reference_, request_.precision, given_, workers_);
    if (const auto* failure = std::get_if<Outcome>(&described)) return *failure;
    problem_ = std::get<ProblemManifests>(std::move(described));
    plan_.operation = problem_.operation;
    plan_.workload = problem_.workload;
    return {};
  }

  std::optional<Outcome> takeWorkload(const SourceFiles& sources) {
    const Record& workload = given_.require(request_.workload, kWorkloadKinds);
    if (auto fault = given_.faultOf(workload)) return fault;
    plan_.setWorkload(given_, *workload.as<Workload>());
    Tree tree;
    const Node operation = plan_.operation->read(tree);
    found_ = sources.findReference(operation);
    if (found_.path.empty()) {
      const bool isNeeded = found_.isNamed || solution_.interface == kSolutionInterface;
      return isNeeded ? std::optional(Outcome::because(Reason::sourceMissing, found_.absence)) : std::nullopt;
    }
    const std::filesystem::path uri = operation.at("/spec/reference/artifact/uri").text();
    reference_ = {found_.path, found_.bytes, uri.extension() == ".py" ? uri.filename() : "reference.py"};
    return {};
  }

  std::optional<Outcome> enter(const CodeFile& code, const ManifestRef& project,
                               const ManifestRef& implementation) {
    for (const ManifestRef& manifest : {project, plan_.operation, plan_.workload, implementation}) {
      if (!manifest->fault.empty()) return Outcome::because(Reason::invalidRecord, manifest->fault);
    }
    std::deque<Tree> trees;
    OrOutcome<Job> read = readJob(plan_.manifestsOf(*implementation, trees));
    if (const auto* refusal = std::get_if<Outcome>(&read)) return *refusal;
    Job& job = std::get<Job>(read);
    job.reference = found_;
    job.sourcePath = code.path;
    job.sourceBytes = code.bytes;
    plan_.entrants.push_back({project, implementation, {.name = referenceName(), .job = std::move(job)}});
    return {};
  }

  std::optional<Outcome> enterReference() {
    if (found_.path.empty()) return {};
    bool isModel = !request_.problem.empty();
    // A CUDA kernel needs no PyTorch that can use the card, but timing its reference does.
    if (!isModel || solution_.interface == kCudaInterface) {
      const OrOutcome<ReferenceRun> tried = tryReference(*plan_.entrants[0].result.job, workers_);
      if (const auto* failure = std::get_if<Outcome>(&tried)) return *failure;
      isModel = std::get<ReferenceRun>(tried).isModel;
      if (!std::get<ReferenceRun>(tried).onGpu && !workers_.onHost()) {
        plan_.entrants[0].result.notes.emplace_back(
            "the reference is not timed, so the record claims no speed-up");
        return {};
      }
    }
    reference_.interface = isModel ? kEagerInterface : kFunctionInterface;
    reference_.symbol = isModel ? "Model.forward" : "run";
    const std::string name = referenceName();
    const auto fault = problem_.implementation
                           ? enter(reference_, problem_.project, problem_.implementation)
                           : enter(reference_, projectNamed(name),
                                   implementationOf(reference_, name, plan_.operation->digest));
    return fault ? std::optional(fault->about("the reference")) : std::nullopt;
  }

  const RecordRequest& request_;
  Workers& workers_;
  CodeFile solution_;
  GivenManifests given_;
  RecordPlan plan_;
  ProblemManifests problem_;
  CodeFile reference_;
  ReferenceCode found_;
};

}  // namespace

OrOutcome<RecordPlan> planSolution(const RecordRequest& request, const SharedSettings& settings,
                                   const SourceFiles& sources, Workers& workers, size_t jobs) {
  return SolutionPlanner(request, settings, workers, jobs).plan(sources);
}

}  // namespace ki
