#include "rerun/record/problem.h"

#include <set>

#include "base/strings.h"
#include "identity/sha256.h"
#include "model/slug.h"
#include "rerun/audit/reference.h"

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
                             .reference = draft::Artifact{problem.fileName, sha256(problem.bytes)}};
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

Expected<CallShape> callOnce(const CodeFile& problem, const std::string& precision, Supervisor& supervisor) {
  const Expected<ReferenceRun> run =
      tryReference({.form = kModuleForm,
                    .operands = {.precision = precision},
                    .reference = {.code = Bundle::ofFile(problem.path, problem.bytes)}},
                   supervisor);
  if (!run) return tl::unexpected(run.error());
  if (!run->isModel) return failWith(Reason::referenceFailed, "the problem defines no Model");
  if (auto obstacle = outputObstacle(run->call)) return failWith(Reason::referenceFailed, *obstacle);
  return CallShape(*run);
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
                         : source->describeProblem(problem.path, problem.bytes);
    if (!manifests || !followCatalog(*manifests, given)) continue;
    Tree tree;
    if (!inputDifference(readOperands(manifests->workload->read(tree)["spec"]).tensors, call.tensors()))
      return manifests;
  }
  return {};
}

}  // namespace

Expected<ProblemManifests> describeProblem(const CodeFile& problem, std::string precision,
                                           const GivenManifests& given, Supervisor& supervisor) {
  // A cast that changes nothing must not make another workload.
  Expected<CallShape> call = callOnce(problem, precision == "fp32" ? "" : precision, supervisor);
  if (call && precision == "fp32" && call->hasOnlyFp32()) precision.clear();
  if (call && precision == "fp32") call = callOnce(problem, precision, supervisor);
  if (!call) return tl::unexpected(call.error());
  if (auto published = precision.empty() ? findPublished(problem, *call, given) : std::nullopt)
    return *published;
  const ManifestRef operation = operationOf(problem, *call);
  return ProblemManifests{.operation = operation,
                          .workload = workloadOf(problem, *call, precision, operation->digest)};
}

}  // namespace ki
