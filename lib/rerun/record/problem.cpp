#include "rerun/record/problem.h"

#include <set>

#include "base/strings.h"
#include "model/slug.h"
#include "rerun/audit/reference.h"
#include "rerun/record/bundling.h"
#include "rerun/runners/runner.h"

namespace ki {
namespace {

/// Gives each argument and output a name of its own that a manifest can hold.
class OperandNames {
 public:
  std::string take(std::string_view wanted, std::string_view fallback) {
    std::string stem = replaceAll(slugOf(lowercase(wanted)), "-", "_");
    if (stem.empty() || !isLower(stem[0])) stem = fallback;
    std::string name = stem;
    for (size_t number = 2; !taken_.insert(name).second; ++number) name = fmt::format("{}_{}", stem, number);
    return name;
  }

 private:
  std::set<std::string> taken_{std::string(kPrecisionScalar)};
};

/// What one call of a problem took and gave.
struct CallShape {
  explicit CallShape(const ReferenceRun& run) : changesInputs(!run.call.changedInputs.empty()) {
    OperandNames names;
    for (auto [tensor, value] : run.arguments) {
      // A workload cannot state a tensor without dimensions.
      if (tensor.shape.empty() && !value) continue;
      tensor.name = names.take(tensor.name, "input");
      inputs.emplace_back(tensor, value);
    }
    for (const Capture& output : run.call.outputs)
      outputs.emplace_back(output.spec).name = names.take("out", "");
  }

  std::vector<TensorSpec> tensors() const {
    std::vector<TensorSpec> all;
    for (const auto& [tensor, value] : inputs) {
      if (!value) all.push_back(tensor);
    }
    return all;
  }

  bool hasOnlyFp32() const {
    const auto isOtherFloat = [](const TensorSpec& tensor) {
      return tensor.dtype != "fp32" && !contains(tensor.dtype, "int") && tensor.dtype != "bool";
    };
    return std::ranges::none_of(tensors(), isOtherFloat) && std::ranges::none_of(outputs, isOtherFloat);
  }

  std::vector<std::pair<TensorSpec, Figure>> inputs;
  std::vector<TensorSpec> outputs;
  bool changesInputs;
};

draft::Argument argumentOf(const TensorSpec& tensor) {
  return {tensor.name, {tensor.shape.begin(), tensor.shape.end()}, tensor.dtype};
}

ManifestRef operationOf(const CodeFile& problem, const CallShape& call) {
  draft::Operation operation{.metadata = draft::unique(draft::titled({problem.stem()}, problem.stem())),
                             .family = "other",
                             .mutation = call.changesInputs ? "in_place" : "none",
                             .referenceLanguage = "python",
                             .reference = problem.artifact()};
  for (const auto& [tensor, value] : call.inputs) operation.inputs.push_back(argumentOf(tensor));
  std::ranges::transform(call.outputs, std::back_inserter(operation.outputs), argumentOf);
  return seal(operation);
}

ManifestRef workloadOf(const CodeFile& problem, const CallShape& call, std::string_view precision,
                       const Digest& operation) {
  draft::Workload workload{.metadata = draft::unique(draft::titled({problem.stem(), "case"}, problem.stem())),
                           .operation = operation,
                           .alwaysHasScalars = true,
                           .comparator = "allclose"};
  for (const auto& [input, value] : call.inputs) {
    if (value) workload.scalars.push_back({input.name, input.dtype, *value});
    if (!value) workload.tensors.push_back({input.name, input.shape, input.dtype});
  }
  if (!precision.empty()) workload.scalars.push_back({kPrecisionScalar, precision, 1});
  return seal(workload);
}

Expected<CallShape> shapeOfCall(const Expected<ReferenceRun>& run) {
  if (!run) return tl::unexpected(run.error());
  if (auto obstacle = outputObstacle(run->call)) return failWith(Reason::referenceFailed, *obstacle);
  return CallShape(*run);
}

Expected<CallShape> callOnce(CodeFile& problem, const std::string& precision, Supervisor& supervisor) {
  const Expected<ReferenceRun> run = tryReference(
      {.form = kModuleForm, .operands = {.precision = precision}, .reference = {.code = problem.bundle}},
      supervisor);
  problem.interface = run && run->isModel ? kEagerInterface : kModuleFunctionInterface;
  problem.symbol = run && run->isModel ? "Model.forward" : "run";
  return shapeOfCall(run);
}

std::optional<Outcome> bundleProblem(CodeFile& problem, const std::string& precision,
                                     Supervisor& supervisor) {
  const std::string& text = problem.bundle.text();
  const bool isFunction = definesName(text, "run") && !definesName(text, "Model");
  Expected<Bundle> bundle = findBundle({.interface = isFunction ? kModuleFunctionInterface : kEagerInterface,
                                        .form = kModuleForm,
                                        .symbol = isFunction ? "run" : "Model",
                                        .operands = {.precision = precision},
                                        .code = problem.bundle},
                                       supervisor);
  if (bundle) problem.bundle = std::move(*bundle);
  if (bundle) return {};
  if (bundle.error().reason == Reason::workerFailed) bundle.error().reason = Reason::referenceFailed;
  return bundle.error();
}

/// An argument with an axis of its own for each dimension.
draft::Argument withAxes(const TensorSpec& tensor, draft::Operation& operation, draft::Workload& workload) {
  draft::Argument argument{.name = tensor.name, .dtype = tensor.dtype};
  for (const int64_t size : tensor.shape) {
    const std::string axis = fmt::format("{}_dim{}", tensor.name, argument.shape.size());
    argument.shape.emplace_back(axis);
    operation.axes.push_back({axis});
    workload.axes.emplace_back(axis, static_cast<double>(size));
  }
  return argument;
}

/// A clone that is newer than the published records cites a later commit for the same module. The records'
/// own operation is then the one to use, since the name is theirs. False if the name stands for something
/// else.
bool followCatalog(ProblemManifests& manifests, const GivenManifests& given) {
  Tree tree;
  const auto referenceOf = [&](const MadeManifest& operation) {
    return std::string(operation.read(tree).at("/spec/reference/artifact/digest").text());
  };
  for (const Operation* operation : given.catalog().all<Operation>()) {
    if (slugOf(operation->name) != slugOf(manifests.operation->name) ||
        operation->digest == manifests.operation->digest)
      continue;
    const ManifestRef published = given.manifestOf(*operation);
    if (referenceOf(*published) != referenceOf(*manifests.operation)) return false;
    manifests = {manifests.project, published,
                 rebound(*manifests.workload, Kind::operation, published->digest),
                 rebound(*manifests.implementation, Kind::operation, published->digest)};
    break;
  }
  return true;
}

std::optional<ProblemManifests> findPublished(const CodeFile& problem, const CallShape& call,
                                              const GivenManifests& given) {
  for (const Source* source : allSources()) {
    auto manifests = source->describeProblem == nullptr
                         ? std::nullopt
                         : source->describeProblem(problem.bundle.path, problem.bundle.text());
    if (!manifests || !followCatalog(*manifests, given)) continue;
    Tree tree;
    if (!inputDifference(readOperands(manifests->workload->read(tree)["spec"]).tensors, call.tensors()))
      return manifests;
  }
  return {};
}

}  // namespace

Expected<ProblemManifests> describeCase(std::string_view name, const TaskCase& one, ReferenceCode& reference,
                                        Supervisor& supervisor) {
  const FileBytes arguments(one.json);
  const std::string file =
      fmt::format("case-{:.16}.json", arguments.digest().text().substr(Digest::kPrefix.size()));
  reference.data = {{std::string(kCaseFile), arguments}};
  reference.cited = {{file, arguments}};
  const Expected<CallShape> call =
      shapeOfCall(tryReference({.form = kTaskForm, .reference = reference}, supervisor));
  if (!call) return tl::unexpected(call.error());
  if (call->tensors().empty()) return failWith(Reason::referenceFailed, "generate_input() gives no tensor");
  // The inputs may hold the output's buffer, whether or not the reference uses it.
  draft::Operation operation{.metadata = draft::unique(draft::titled({name}, name)),
                             .family = "other",
                             .mutation = "in_place",
                             .referenceLanguage = "python",
                             .reference = codeFileOf(*reference.code).artifact()};
  draft::Workload workload{
      .metadata = draft::unique(draft::titled({name}, fmt::format("{} {}", name, one.label))),
      .comparator = "check_implementation"};
  for (const TensorSpec& input : call->tensors()) {
    operation.inputs.push_back(withAxes(input, operation, workload));
    workload.tensors.push_back(
        {input.name, input.shape, input.dtype, kTaskGenerator, {}, {{file, arguments.digest()}}});
  }
  for (const TensorSpec& output : call->outputs)
    operation.outputs.push_back(withAxes(output, operation, workload));
  const ManifestRef sealed = seal(operation);
  workload.operation = sealed->digest;
  return ProblemManifests{.operation = sealed, .workload = seal(workload)};
}

Expected<ProblemManifests> describeProblem(CodeFile& problem, std::string precision,
                                           const GivenManifests& given, Supervisor& supervisor) {
  if (auto fault = bundleProblem(problem, precision, supervisor)) return tl::unexpected(*fault);
  // A cast that changes nothing must not make another workload.
  Expected<CallShape> call = callOnce(problem, precision == "fp32" ? "" : precision, supervisor);
  if (call && precision == "fp32" && call->hasOnlyFp32()) precision.clear();
  if (call && precision == "fp32") call = callOnce(problem, precision, supervisor);
  if (!call) return tl::unexpected(call.error());
  if (auto published = precision.empty() && !problem.bundle.treeDigest()
                           ? findPublished(problem, *call, given)
                           : std::nullopt)
    return *published;
  const ManifestRef operation = operationOf(problem, *call);
  return ProblemManifests{.operation = operation,
                          .workload = workloadOf(problem, *call, precision, operation->digest)};
}

}  // namespace ki
