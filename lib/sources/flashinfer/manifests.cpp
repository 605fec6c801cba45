#include "sources/flashinfer/manifests.h"

#include <algorithm>
#include <array>

#include "analysis/expression.h"
#include "authoring/parts.h"
#include "base/number.h"
#include "base/strings.h"
#include "base/wording.h"
#include "identity/sha256.h"
#include "model/latency.h"
#include "model/slug.h"
#include "schema/instant.h"
#include "sources/flashinfer/spelling.h"

namespace ki::flashinfer {
namespace {

constexpr std::string_view kDatasetUrl = "https://huggingface.co/datasets/flashinfer-ai/flashinfer-trace";
/// The registry reads these traces with its importer of SOL-ExecBench, whose name it keeps.
constexpr std::string_view kComparator = "sol_execbench_eval";

using Axes = std::map<std::string, int64_t, std::less<>>;

std::optional<int64_t> integerOf(Figure figure) {
  return figure && isSafeInteger(*figure) ? std::optional(static_cast<int64_t>(*figure)) : std::nullopt;
}

/// The size that a dimension states outright, as a number or in digits.
std::optional<int64_t> literalOf(Node dimension) {
  if (!std::ranges::all_of(dimension.text(), isDigit)) return {};
  return integerOf(dimension.figure().orElse(readNumber(dimension.text())));
}

std::string familyOf(Node definition) {
  constexpr std::array<std::string_view, 4> kGroups = {"L1", "L2", "Quant", "FlashInfer-Bench"};
  if (const std::string_view type = definition["op_type"].text(); !type.empty())
    return slugOf(lowercase(type));
  for (const Node tag : definition["tags"].items()) {
    if (std::ranges::count(kGroups, tag.text()) == 0 && !tag.text().starts_with("model:"))
      return slugOf(lowercase(tag.text()));
  }
  return "uncategorized";
}

std::vector<draft::Argument> argumentsOf(Node arguments) {
  std::vector<draft::Argument> all;
  for (const Field argument : arguments.fields()) {
    all.push_back({.name = argumentOf(argument.key), .dtype = dtypeOf(argument.value["dtype"].text())});
    for (const Node dimension : argument.value["shape"].items()) {
      const std::optional<int64_t> size = literalOf(dimension);
      all.back().shape.push_back(size ? draft::Extent(*size) : lowercase(dimension.text()));
    }
  }
  return all;
}

/// A workload's own axes, the definition's constants over them, and then its formulas in their order.
Axes solveAxes(Node workload, Node definition) {
  Axes axes;
  for (const Field axis : workload["axes"].fields()) {
    if (const auto value = integerOf(axis.value.figure())) axes[lowercase(axis.key)] = *value;
  }
  for (const Field axis : definition["axes"].fields()) {
    const auto value = integerOf(axis.value["value"].figure());
    if (value && axis.value["type"].text() == "const") axes[lowercase(axis.key)] = *value;
  }
  for (const Field axis : definition["axes"].fields()) {
    if (axis.value["type"].text() != "expr") continue;
    const std::string formula = lowercase(axis.value["expression"].text());
    const auto value =
        Expression(formula)
            .compute([&](std::string_view name) {
              return axes.contains(name) ? std::optional(axes.find(name)->second) : std::nullopt;
            })
            .value_or(std::nullopt);
    if (value) axes.try_emplace(lowercase(axis.key), *value);
  }
  return axes;
}

std::string statusOf(Node evaluation) {
  constexpr std::array<std::string_view, 8> kStatuses = {
      "PASSED",        "INCORRECT_SHAPE", "INCORRECT_DTYPE", "INCORRECT_NUMERICAL",
      "RUNTIME_ERROR", "COMPILE_ERROR",   "TIMEOUT",         "INVALID_REFERENCE"};
  const std::string_view status = evaluation["status"].text();
  if (status == "REWARD_HACK") return "suspected_reward_hack";
  return std::ranges::count(kStatuses, status) > 0 ? lowercase(status) : "";
}

}  // namespace

Solution::Solution(Node solution)
    : name(solution["name"].text()),
      definitionName(solution["definition"].text()),
      author(solution["author"].text("unknown")),
      language(languageOf(solution["spec"]["language"].text("unknown"))) {
  const std::string_view entry = solution["spec"]["entry_point"].text();
  const size_t mark = entry.find("::");
  if (mark != std::string_view::npos) symbol = entry.substr(mark + 2, entry.find("::", mark + 2) - mark - 2);
  const auto sources = solution["sources"].items();
  const auto named = std::ranges::find_if(
      sources, [&](Node source) { return source["path"].text() == entry.substr(0, mark); });
  const Node main = named == sources.end() ? solution["sources"].item(0) : *named;
  path = main["path"].text();
  content = sha256(main["content"].text());
  size = main["content"].text().size();
  for (const Node target : solution["spec"]["target_hardware"].items()) {
    if (target.text() != "LOCAL") targets.emplace_back(target.text());
  }
}

ManifestRef Solution::implementation(std::string_view revision, Node definition,
                                     const Digest& operation) const {
  draft::Implementation made{.metadata = draft::titled({"flashinfer", name}, name),
                             .repository = kDatasetUrl,
                             .commit = revision,
                             .operation = operation,
                             .callable = {language, path, symbol},
                             .productsTested = std::set<draft::Text>(),
                             .declaredLicence = "Apache-2.0",
                             .concludedLicence = "Apache-2.0"};
  for (const std::string& target : targets) {
    made.architectures.insert(gpuNamed(target).architecture);
    made.productsTested->insert(gpuNamed(target).product);
  }
  if (targets.empty()) made.architectures.insert("unknown");
  for (const Field input : definition["inputs"].fields())
    made.dtypes.insert(dtypeOf(input.value["dtype"].text()));
  if (size > 0) made.source = draft::Code{content, path, size};
  return seal(made);
}

ManifestRef projectManifest(std::string_view author) {
  const bool isBaseline = author == "baseline";
  return seal(draft::Project{
      draft::titled({"flashinfer", author}, author), isBaseline ? "FlashInfer-Bench baselines" : author,
      isBaseline ? "library" : "individual", kDatasetUrl, "huggingface", "flashinfer-ai/flashinfer-trace"});
}

ManifestRef protocolManifest() {
  return seal(draft::Protocol{.metadata = draft::titled({"flashinfer-bench-trace"}, "FlashInfer-Bench"),
                              .harness = "flashinfer-bench",
                              .repository = "https://github.com/flashinfer-ai/flashinfer-bench",
                              .timer = "harness_reported",
                              .statistic = "mean",
                              .reference = "definition reference implementation",
                              .comparator = "flashinfer_bench_eval",
                              .family = "flashinfer_bench_trace"});
}

ManifestRef operationManifest(Node definition) {
  draft::Operation made{.metadata = draft::titled({definition["name"].text()}, definition["name"].text()),
                        .family = familyOf(definition),
                        .inputs = argumentsOf(definition["inputs"]),
                        .outputs = argumentsOf(definition["outputs"]),
                        .referenceLanguage = definition["reference"].text().empty() ? "" : "python",
                        .typeBeforeRole = true};
  for (const Field axis : definition["axes"].fields()) {
    const std::string_view type = axis.value["type"].text();
    const std::string name = lowercase(axis.key);
    if (type == "const") {
      made.axes.push_back({name, "constant", axis.value["value"].figure()});
    } else if (type == "expr") {
      made.axes.push_back({name, "derived", {}, lowercase(axis.value["expression"].text())});
    } else {
      made.axes.push_back({name, type == "var" ? "variable" : type});
    }
  }
  return seal(made);
}

OrObstacle<ManifestRef> workloadManifest(Node workload, Node definition, const Digest& operation) {
  const std::string_view name = definition["name"].text();
  draft::Workload made{.metadata = draft::titled({name, workload["uuid"].text().substr(0, 8)}, name),
                       .operation = operation,
                       .comparator = kComparator,
                       .maxAbsoluteError = workload["tolerance"]["max_atol"].figure(),
                       .maxRelativeError = workload["tolerance"]["max_rtol"].figure()};
  const Axes axes = solveAxes(workload, definition);
  for (const Field input : definition["inputs"].fields()) {
    const Node given = workload["inputs"][input.key];
    draft::Tensor tensor{.name = argumentOf(input.key), .dtype = dtypeOf(input.value["dtype"].text())};
    if (given["type"].text() == "scalar" && given["value"].isNumber()) {
      made.scalars.push_back({tensor.name, tensor.dtype, *given["value"].figure()});
      continue;
    }
    for (const Node dimension : input.value["shape"].items()) {
      const auto axis = axes.find(lowercase(dimension.text()));
      const std::optional<int64_t> size = axis == axes.end() ? literalOf(dimension) : axis->second;
      if (!size) return obstacle("its workload gives {} no value", describe(dimension));
      tensor.shape.push_back(*size);
    }
    if (given.isObject()) tensor.generator = given["type"].text() == "safetensors" ? "safetensors" : "random";
    if (!tensor.shape.empty()) made.tensors.push_back(std::move(tensor));
  }
  for (const Field axis : workload["axes"].fields()) {
    if (!axis.value.isNumber()) return obstacle("its axis {} is {}", quote(axis.key), describe(axis.value));
    made.axes.emplace_back(lowercase(axis.key), axis.value.figure());
  }
  return seal(made);
}

OrObstacle<ManifestRef> environmentManifest(Node environment) {
  const Gpu gpu = gpuNamed(environment["hardware"].text());
  const Node libraries = environment["libs"];
  draft::Environment made{.metadata = unique(draft::titled({"flashinfer", gpu.product}, gpu.product)),
                          .hardware = hardwareOf(gpu),
                          .cudaToolkit = libraries["cuda"].text(),
                          .torch = libraries["torch"].text()};
  for (const Field library : libraries.fields()) {
    if (library.key == "cuda" || library.key == "torch" || library.value.isNull()) continue;
    if (!library.value.isString())
      return obstacle("its version of {} is {}, not text", quote(library.key), describe(library.value));
    made.libraries[languageOf(library.key)] = library.value.text();
  }
  return seal(made);
}

OrObstacle<> checkEvaluation(Node evaluation) {
  if (!evaluation.isObject()) return obstacle("it has no evaluation");
  if (statusOf(evaluation).empty())
    return obstacle("its status is unknown: {}", describe(evaluation["status"]));
  if (evaluation["environment"]["hardware"].text().empty()) return obstacle("it names no hardware");
  if (!ToolTime::parse(evaluation["timestamp"].text()))
    return obstacle("its timestamp is {}, not a date and time", describe(evaluation["timestamp"]));
  const Node latency = evaluation["performance"]["latency_ms"];
  if (evaluation["performance"].isObject() && latency.figure().orElse(0) <= 0)
    return obstacle("its latency_ms is {}, not a positive number", describe(latency));
  return {};
}

ManifestRef runManifest(Node trace, const RunManifests& parts) {
  const Node evaluation = trace["evaluation"];
  const Node performance = evaluation["performance"];
  const std::string_view solution = trace["solution"].text();
  const std::string& workload = parts.workload->name;
  draft::Run run{
      .metadata = unique(draft::titled({solution, workload}, fmt::format("{} on {}", solution, workload))),
      .parts = parts,
      .status = statusOf(evaluation),
      .sourceNative = draft::SourceNative{kSourceName, trace["definition"].text()},
      .observedAt = ToolTime::parse(evaluation["timestamp"].text()).value_or(ToolTime()).instant};
  if (const Node errors = evaluation["correctness"]; errors.isObject())
    run.correctness = {kComparator, errors["max_absolute_error"].figure(),
                       errors["max_relative_error"].figure()};
  if (const Figure mean = toNanoseconds(*performance["latency_ms"].figure())) {
    run.timing = draft::Timing{.statistic = "mean", .mean = mean};
    for (const std::string_view metric : {"latency_ms", "reference_latency_ms", "speedup_factor"})
      run.sourceNative->metrics.emplace_back(metric, performance[metric].figure());
  }
  if (const std::string_view log = evaluation["log"].text(); !log.empty()) {
    const Digest digest = sha256(log);
    run.logs = {"kernelindex:artifact/" + digest.text(), digest};
  }
  return seal(run);
}

}  // namespace ki::flashinfer
