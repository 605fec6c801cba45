#include "rerun/record/solution_plan.h"

#include <filesystem>

#include "base/embedded.h"
#include "base/file.h"
#include "base/strings.h"
#include "document/json.h"
#include "model/slug.h"
#include "rerun/audit/reference.h"
#include "rerun/forms/definition.h"
#include "rerun/plan/read_job.h"
#include "rerun/record/bundling.h"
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
  for (const std::string& argument :
       {request.project, request.hasDefinition() ? "" : request.workload, request.protocol}) {
    if (std::filesystem::exists(argument)) files.push_back(argument);
  }
  return files;
}

/// A problem with one of its workloads.
struct Posed {
  /// The project and the implementation are set only where a source has published them.
  ProblemManifests manifests;
  std::map<std::string, int64_t, std::less<>> axes;
  ReferenceCode found;
  /// The same code, as it is timed. It has no interface where only a call can tell.
  CodeFile reference;
  /// What tells it from the other workloads of a sweep.
  std::string label;
  std::vector<std::string> notes;
};

class SolutionPlanner : public std::enable_shared_from_this<SolutionPlanner> {
 public:
  SolutionPlanner(const RecordRequest& request, const PlanContext& context, Supervisor& supervisor)
      : request_(request),
        context_(context),
        supervisor_(supervisor),
        given_(filesAmong(request), context.settings, context.jobs) {}

  Expected<std::vector<SweepStep>> steps() {
    const std::string_view usual = request_.hasTask()                                     ? "custom_kernel"
                                   : request_.problem.empty() || request_.hasDefinition() ? ""
                                                                                          : "ModelNew";
    Expected<CodeFile> solution = readSolution(request_.solution, usual);
    if (!solution) return tl::unexpected(solution.error());
    solution_ = std::move(*solution);
    isBundled_ = solution_.passesDestinations.has_value();
    name_ = !request_.name.empty()                                  ? request_.name
            : solution_.name.empty() || solution_.name.size() > 100 ? solution_.stem()
                                                                    : solution_.name;
    if (slugOf(lowercase(name_)).empty()) name_ = "solution";
    project_ = projectNamed(name_);
    std::optional<Outcome> fault = given_.unreadable();
    if (!fault) fault = take(request_.project, Kind::project, project_);
    if (!fault) fault = take(request_.protocol, Kind::protocol, protocol_);
    if (fault) return tl::unexpected(*fault);
    if (request_.hasDefinition()) return stepsOfDefinition();
    if (request_.hasTask()) return stepsOfTask();
    return std::vector{
        step(request_.solution, [this] { return request_.problem.empty() ? poseWorkload() : poseModule(); })};
  }

 private:
  SweepStep step(std::string name, std::function<Expected<Posed>()> pose) {
    return {std::move(name), [self = shared_from_this(), pose = std::move(pose)] {
              return pose().and_then([&](Posed posed) { return self->plan(std::move(posed)); });
            }};
  }

  std::optional<Outcome> take(const std::string& argument, Kind kind, ManifestRef& manifest) const {
    if (argument.empty()) return {};
    const Record& record = given_.require(argument, {kind});
    manifest = given_.manifestOf(record);
    return given_.faultOf(record);
  }

  static CodeFile functionIn(const Bundle& bundle, std::string symbol) {
    CodeFile code = codeFileOf(bundle);
    code.interface = kFunctionInterface;
    code.symbol = std::move(symbol);
    return code;
  }

  Expected<std::vector<SweepStep>> stepsOfDefinition() {
    const Expected<Definition> definition = Definition::read(request_.problem);
    const auto entries =
        definition.and_then([&](const Definition&) { return readWorkloadEntries(request_.workload); });
    if (!entries) return tl::unexpected(entries.error());
    std::vector<SweepStep> all;
    for (const WorkloadEntry& entry : *entries) {
      all.push_back(step(entry.place(), [this, definition = *definition, entry] {
        return bindDefinition(definition, entry, context_.sources.directories())
            .map([&](BoundDefinition bound) {
              return Posed{{.operation = definition.operation, .workload = bound.workload},
                           bound.axes,
                           bound.reference,
                           functionIn(definition.reference, "run"),
                           fmt::format("{} {}", entry.place(), bound.label),
                           bound.notes};
            });
      }));
    }
    return all;
  }

  Expected<std::vector<SweepStep>> stepsOfTask() {
    const Expected<Task> task = Task::read(request_.problem);
    if (!task) return tl::unexpected(task.error());
    const std::vector<TaskCase>& cases = request_.isCheck ? task->tests : task->benchmarks;
    if (cases.empty())
      return failWith(Reason::invalidRecord, fmt::format("{} has no {}", request_.problem,
                                                         request_.isCheck ? "tests" : "benchmarks"));
    const std::string name = normalPath(std::filesystem::absolute(request_.problem)).parent_path().filename();
    std::vector<SweepStep> all;
    all.reserve(cases.size());
    for (const TaskCase& one : cases) {
      all.push_back(step(fmt::format("{} ({})", request_.problem, one.label), [this, name, one,
                                                                               code = task->code] {
        Posed posed{.found = {.code = code}, .reference = functionIn(code, "ref_kernel"), .label = one.label};
        return describeCase(name, one, posed.found, supervisor_).map([&](ProblemManifests manifests) {
          posed.manifests = std::move(manifests);
          return posed;
        });
      }));
    }
    return all;
  }

  Expected<Posed> poseModule() {
    CodeFile problem = codeFileOf(Bundle::ofFile(request_.problem, readFile(request_.problem)));
    if (!problem.fileName.ends_with(".py")) problem.fileName += ".py";
    const Expected<ProblemManifests> described =
        describeProblem(problem, request_.precision, given_, supervisor_);
    if (!described) return tl::unexpected(described.error());
    if (problem.interface == kModuleFunctionInterface && solution_.interface == kFunctionInterface)
      solution_.interface = kModuleFunctionInterface;
    return Posed{.manifests = *described, .found = {.code = problem.bundle}, .reference = problem};
  }

  Expected<Posed> poseWorkload() const {
    const Record& record = given_.require(request_.workload, kWorkloadKinds);
    if (auto fault = given_.faultOf(record)) return tl::unexpected(*fault);
    const Workload& chosen = *record.as<Workload>();
    Posed posed{{.operation = given_.manifestOf(*chosen.operation()), .workload = given_.manifestOf(chosen)},
                axesOf(chosen)};
    std::array<Tree, 2> trees;
    const Node operation = posed.manifests.operation->read(trees[0]);
    const Node workload = posed.manifests.workload->read(trees[1]);
    posed.found = context_.sources.findReference(operation, workload, given_.catalog());
    if (!posed.found.code) {
      const bool isNeeded = !posed.found.isUnnamed || solution_.interface == kSolutionInterface;
      if (isNeeded) return failWith(Reason::sourceMissing, posed.found.absence);
      return posed;
    }
    const std::filesystem::path uri = operation.at("/spec/reference/artifact/uri").text();
    posed.reference = formOfWorkload(workload) == kTaskForm ? functionIn(*posed.found.code, "ref_kernel")
                                                            : CodeFile{*posed.found.code};
    posed.reference.fileName = uri.extension() == ".py" ? uri.filename() : "reference.py";
    return posed;
  }

  Expected<RecordPlan> plan(Posed posed) {
    RecordPlan plan{.operation = posed.manifests.operation,
                    .workload = posed.manifests.workload,
                    .protocol = protocol_,
                    .axes = posed.axes,
                    .isSolution = true,
                    .host = request_.host,
                    .gpus = context_.settings.gpus,
                    .label = posed.label};
    if (!isBundled_) {
      const auto found = enter(plan, posed, solution_, name_, {project_}).and_then([&] {
        return findBundle(*plan.entrants[0].result.plan.job, supervisor_);
      });
      if (!found) return tl::unexpected(found.error());
      solution_.bundle = *found;
      isBundled_ = true;
      plan.entrants.clear();
    }
    CodeFile solution = solution_;
    if (posed.found.code && solution.fileName == posed.reference.fileName &&
        solution.bundle.text() != posed.reference.bundle.text())
      solution.fileName.insert(0, "solution_");
    const Expected<void> entered =
        enter(plan, posed, solution, name_, {project_}).and_then([&] { return enterReference(plan, posed); });
    if (!entered) return tl::unexpected(entered.error());
    std::ranges::copy(posed.notes, std::back_inserter(plan.entrants[0].result.plan.notes));
    return plan;
  }

  /// Makes the entrant's implementation, unless it has one.
  Expected<void> enter(RecordPlan& plan, const Posed& posed, const CodeFile& code, const std::string& name,
                       Entrant entrant) const {
    if (!entrant.implementation)
      entrant.implementation =
          implementationOf(code, name, plan.operation->digest, plan.entrants.empty() ? request_.license : "");
    for (const ManifestRef& manifest :
         {entrant.project, plan.operation, plan.workload, entrant.implementation}) {
      if (manifest->fault) return failWith(Reason::invalidRecord, *manifest->fault);
    }
    std::deque<Tree> trees;
    Expected<Job> job = readJob(plan.manifestsOf(*entrant.implementation, trees));
    if (!job) return tl::unexpected(job.error());
    job->reference = posed.found;
    job->code = code.bundle;
    if (code.passesDestinations) job->passesDestinations = code.passesDestinations;
    plan.enter(std::move(entrant), name, std::move(*job), context_);
    return {};
  }

  Expected<void> enterReference(RecordPlan& plan, const Posed& posed) const {
    if (!posed.found.code) return {};
    CodeFile reference = posed.reference;
    // A CUDA kernel needs no PyTorch that can use the card, but timing its reference does.
    if (reference.interface.empty() || solution_.interface == kCudaInterface) {
      RunPlan& solution = plan.entrants[0].result.plan;
      const Expected<ReferenceRun> tried = tryReference(*solution.job, supervisor_);
      if (!tried) return tl::unexpected(tried.error());
      if (!tried->onGpu && !supervisor_.onHost()) {
        solution.notes.emplace_back("the reference is not timed, so the record claims no speed-up");
        return {};
      }
      if (reference.interface.empty()) {
        reference.interface = tried->isModel ? kEagerInterface : kFunctionInterface;
        reference.symbol = tried->isModel ? "Model.forward" : "run";
      }
    }
    const std::string stem = reference.stem();
    const std::string name = stem.ends_with("reference") ? stem : stem + "-reference";
    const ProblemManifests& published = posed.manifests;
    const Entrant entrant{published.implementation ? published.project : projectNamed(name),
                          published.implementation};
    return enter(plan, posed, reference, name, entrant).map_error([](const Outcome& why) {
      return why.about("the reference");
    });
  }

  const RecordRequest& request_;
  const PlanContext& context_;
  Supervisor& supervisor_;
  GivenManifests given_;
  CodeFile solution_;
  /// The solution's bundle has all of its files.
  bool isBundled_ = false;
  std::string name_;
  ManifestRef project_;
  ManifestRef protocol_ = defaultProtocol();
};

}  // namespace

std::vector<SweepStep> planSolution(const RecordRequest& request, const PlanContext& context,
                                    Supervisor& supervisor) {
  Expected<std::vector<SweepStep>> steps =
      std::make_shared<SolutionPlanner>(request, context, supervisor)->steps();
  if (steps) return std::move(*steps);
  return {
      {request.solution, [fault = steps.error()] { return Expected<RecordPlan>(tl::unexpected(fault)); }}};
}

}  // namespace ki
