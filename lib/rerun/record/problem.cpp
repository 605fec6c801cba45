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
struct Operands {
  explicit Operands(const ReferenceRun& run) : changesInputs(!run.calls[0].changedInputs.empty()) {
    OperandNames names;
    for (auto [tensor, value] : run.arguments) {
      // A workload cannot state a tensor without dimensions.
      if (tensor.shape.empty() && !value) continue;
      tensor.name = names.take(tensor.name, "input");
      inputs.emplace_back(tensor, value);
    }
    for (const SeenOutput& output : run.calls[0].outputs)
      outputs.emplace_back(output.tensor).name = names.take("out", "");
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

void writeForm(JsonWriter& json, const TensorSpec& tensor) {
  json.beginObject();
  if (!tensor.shape.empty()) {
    json.key("shape").beginArray();
    for (const int64_t size : tensor.shape) json.number(static_cast<double>(size));
    json.end();
  }
  json.key("dtype").string(tensor.dtype).end();
}

void writeOperand(JsonWriter& json, const TensorSpec& tensor) {
  writeForm(
      json.beginObject().key("name").string(tensor.name).key(tensor.shape.empty() ? "scalar" : "tensor"),
      tensor);
  json.end();
}

ManifestRef operationOf(const CodeFile& problem, const Operands& operands) {
  JsonWriter json = beginManifest(Kind::operation, {problem.stem()}, problem.stem());
  json.key("family").string("other").key("axes").raw("{}").key("inputs").beginArray();
  for (const auto& [tensor, value] : operands.inputs) writeOperand(json, tensor);
  json.end().key("outputs").beginArray();
  for (const TensorSpec& tensor : operands.outputs) writeOperand(json, tensor);
  json.end()
      .key("semantics")
      .beginObject()
      .key("mutation")
      .string(operands.changesInputs ? "in_place" : "none");
  json.key("determinism").string("unspecified").end();
  json.key("reference").beginObject().key("language").string("python").key("artifact").beginObject();
  json.key("uri").string(problem.fileName).key("digest").string(sha256(problem.bytes).text());
  return withDigestInName(sealManifest(json.finish()));
}

ManifestRef workloadOf(const CodeFile& problem, const Operands& operands, std::string_view precision,
                       const Digest& operation) {
  JsonWriter json = beginManifest(Kind::workloadCase, {problem.stem(), "case"}, problem.stem());
  json.key("operationSpecDigest").string(operation.text()).key("axes").raw("{}").key("tensors").beginObject();
  for (const TensorSpec& tensor : operands.tensors()) writeForm(json.key(tensor.name), tensor);
  json.end().key("scalars").beginObject();
  for (const auto& [scalar, value] : operands.inputs) {
    if (value) writeScalar(json, scalar.name, scalar.dtype, *value);
  }
  if (!precision.empty()) writeScalar(json, kPrecisionScalar, precision, 1);
  json.end().key("correctness").raw(R"({"comparator":"allclose"})");
  return withDigestInName(sealManifest(json.finish()));
}

OrOutcome<Operands> callOnce(const CodeFile& problem, const std::string& precision, Workers& workers) {
  const Job job{.inputsFrom = InputSource::reference,
                .precision = precision,
                .reference = {true, problem.path, problem.bytes}};
  const OrOutcome<ReferenceRun> tried = tryReference(job, workers);
  if (const auto* failure = std::get_if<Outcome>(&tried)) return *failure;
  const auto& run = std::get<ReferenceRun>(tried);
  if (!run.isModel) return Outcome::because(Reason::referenceFailed, "the problem defines no Model");
  if (auto fault = findUnfitOutputs(run.calls)) return Outcome::because(Reason::referenceFailed, *fault);
  return Operands(run);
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
    const auto rebound = [&](const MadeManifest& manifest) {
      return sealManifest(
          replaceAll(manifest.json, manifests.operation->digest.text(), published->digest.text()));
    };
    manifests = {manifests.project, published, rebound(*manifests.workload),
                 rebound(*manifests.implementation)};
    break;
  }
  return true;
}

std::optional<ProblemManifests> findPublished(const CodeFile& problem, const Operands& operands,
                                              const GivenManifests& given) {
  for (const Source* source : allSources()) {
    auto manifests = source->describeProblem == nullptr
                         ? std::nullopt
                         : source->describeProblem(problem.path, problem.bytes);
    if (!manifests || !followCatalog(*manifests, given)) continue;
    Tree tree;
    if (!inputDifference(readWorkloadData(manifests->workload->read(tree)["spec"]).tensors,
                         operands.tensors()))
      return manifests;
  }
  return {};
}

}  // namespace

OrOutcome<ProblemManifests> describeProblem(const CodeFile& problem, std::string precision,
                                            const GivenManifests& given, Workers& workers) {
  // A cast that changes nothing must not make another workload.
  OrOutcome<Operands> called = callOnce(problem, precision == "fp32" ? "" : precision, workers);
  if (const auto* uncast = std::get_if<Operands>(&called); uncast != nullptr && precision == "fp32") {
    if (uncast->hasOnlyFp32()) {
      precision.clear();
    } else {
      called = callOnce(problem, precision, workers);
    }
  }
  if (const auto* failure = std::get_if<Outcome>(&called)) return *failure;
  const auto& operands = std::get<Operands>(called);
  if (auto published = precision.empty() ? findPublished(problem, operands, given) : std::nullopt)
    return *published;
  const ManifestRef operation = operationOf(problem, operands);
  return ProblemManifests{.operation = operation,
                          .workload = workloadOf(problem, operands, precision, operation->digest)};
}

}  // namespace ki
