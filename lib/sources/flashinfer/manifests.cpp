#include "sources/flashinfer/manifests.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "analysis/expression.h"
#include "authoring/parts.h"
#include "authoring/run_fields.h"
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
Figure literalOf(Node dimension) {
  return std::ranges::all_of(dimension.text(), isDigit)
             ? dimension.figure().orElse(readNumber(dimension.text()))
             : Figure();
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

void writeArguments(JsonWriter& json, std::string_view key, Node definition) {
  json.key(key).beginArray();
  for (const Field argument : definition[key].fields()) {
    const auto shape = argument.value["shape"].items();
    json.beginObject()
        .key("name")
        .string(argumentOf(argument.key))
        .key(shape.empty() ? "scalar" : "tensor")
        .beginObject();
    if (!shape.empty()) {
      json.key("shape").beginArray();
      for (const Node size : shape)
        literalOf(size) ? json.number(literalOf(size)) : json.string(lowercase(size.text()));
      json.end();
    }
    json.key("dtype").string(dtypeOf(argument.value["dtype"].text())).end().end();
  }
  json.end();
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
            .evaluate([&](std::string_view name) {
              return axes.contains(name) ? std::optional(axes.find(name)->second) : std::nullopt;
            })
            .value;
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

void writeSet(JsonWriter& json, std::string_view key, const std::set<std::string>& values) {
  json.key(key).beginArray();
  for (const std::string& value : values) json.string(value);
  json.end();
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
  std::set<std::string> architectures;
  std::set<std::string> products;
  std::set<std::string> dtypes;
  for (const std::string& target : targets) {
    architectures.insert(hardwareOf(target).architecture);
    products.insert(hardwareOf(target).product);
  }
  if (targets.empty()) architectures.insert("unknown");
  for (const Field input : definition["inputs"].fields()) dtypes.insert(dtypeOf(input.value["dtype"].text()));

  JsonWriter json = beginManifest(Kind::implementation, {"flashinfer", name}, name);
  json.key("projectRevision")
      .beginObject()
      .key("repository")
      .string(kDatasetUrl)
      .key("commit")
      .string(revision)
      .end();
  json.key("operation").beginObject().key("specDigest").string(operation.text()).end();
  json.key("callable")
      .beginObject()
      .key("language")
      .string(language)
      .optional("path", path)
      .optional("symbol", symbol)
      .end();
  writeSet(json.key("support").beginObject(), "hardwareArchitectures", architectures);
  writeSet(json, "productsTested", products);
  writeSet(json, "dtypes", dtypes);
  json.end();
  if (size > 0) writeSource(json, content, path, size);
  json.key("licensing").raw(R"({"declared":"Apache-2.0","concluded":"Apache-2.0"})");
  return sealManifest(json.finish());
}

ManifestRef projectManifest(std::string_view author) {
  const bool isBaseline = author == "baseline";
  JsonWriter json = beginManifest(Kind::project, {"flashinfer", author}, author);
  json.key("name").string(isBaseline ? "FlashInfer-Bench baselines" : author);
  json.key("kind").string(isBaseline ? "library" : "individual").key("repository").string(kDatasetUrl);
  json.key("host").raw(R"({"kind":"huggingface","id":"flashinfer-ai/flashinfer-trace"})");
  return sealManifest(json.finish());
}

ManifestRef protocolManifest() {
  JsonWriter json = beginManifest(Kind::protocol, {"flashinfer-bench-trace"}, "FlashInfer-Bench");
  json.key("harness").raw(
      R"({"name":"flashinfer-bench","repository":"https://github.com/flashinfer-ai/flashinfer-bench"})");
  json.key("measurement").raw(R"({"timer":"harness_reported","primaryStatistic":"mean"})");
  json.key("correctness")
      .raw(R"({"reference":"definition reference implementation","comparator":"flashinfer_bench_eval"})");
  json.key("comparability").raw(R"({"family":"flashinfer_bench_trace"})");
  return sealManifest(json.finish());
}

ManifestRef operationManifest(Node definition) {
  JsonWriter json = beginManifest(Kind::operation, {definition["name"].text()}, definition["name"].text());
  json.key("family").string(familyOf(definition)).key("axes").beginObject();
  for (const Field axis : definition["axes"].fields()) {
    const std::string_view type = axis.value["type"].text();
    json.key(lowercase(axis.key)).beginObject().key("type").string("integer");
    json.key("role").string(type == "const"  ? "constant"
                            : type == "var"  ? "variable"
                            : type == "expr" ? "derived"
                                             : type);
    if (type == "const") json.key("value").number(axis.value["value"].figure());
    if (type == "expr") json.key("expression").string(lowercase(axis.value["expression"].text()));
    json.end();
  }
  writeArguments(json.end(), "inputs", definition);
  writeArguments(json, "outputs", definition);
  json.key("semantics").raw(R"({"mutation":"none","determinism":"unspecified"})");
  if (!definition["reference"].text().empty()) json.key("reference").raw(R"({"language":"python"})");
  return sealManifest(json.finish());
}

std::variant<ManifestRef, std::string> workloadManifest(Node workload, Node definition,
                                                        const Digest& operation) {
  const std::string_view name = definition["name"].text();
  JsonWriter json = beginManifest(Kind::workloadCase, {name, workload["uuid"].text().substr(0, 8)}, name);
  json.key("operationSpecDigest").string(operation.text()).key("axes").beginObject();
  for (const Field axis : workload["axes"].fields()) json.key(lowercase(axis.key)).value(axis.value);
  json.end().key("tensors").beginObject();
  const Axes axes = solveAxes(workload, definition);
  JsonWriter scalars;
  scalars.beginObject();
  for (const Field input : definition["inputs"].fields()) {
    const Node given = workload["inputs"][input.key];
    const std::string dtype = dtypeOf(input.value["dtype"].text());
    if (given["type"].text() == "scalar" && given["value"].isNumber()) {
      writeScalar(scalars, argumentOf(input.key), dtype, *given["value"].figure());
      continue;
    }
    std::vector<int64_t> shape;
    for (const Node dimension : input.value["shape"].items()) {
      const auto axis = axes.find(lowercase(dimension.text()));
      const std::optional<int64_t> size = axis == axes.end() ? integerOf(literalOf(dimension)) : axis->second;
      if (!size) return fmt::format("its workload gives {} no value", describe(dimension));
      shape.push_back(*size);
    }
    if (shape.empty()) continue;
    writeShape(json.key(argumentOf(input.key)).beginObject(), shape, dtype);
    if (given.isObject()) {
      json.key("data").beginObject().key("generator");
      json.string(given["type"].text() == "safetensors" ? "safetensors" : "random").end();
    }
    json.end();
  }
  json.end();
  if (const std::string text = scalars.finish(); trim(text) != "{}") json.key("scalars").raw(trim(text));
  json.key("correctness").beginObject().key("comparator").string(kComparator);
  json.optional("maxAbsoluteError", workload["tolerance"]["max_atol"].figure());
  json.optional("maxRelativeError", workload["tolerance"]["max_rtol"].figure());
  return sealManifest(json.finish());
}

ManifestRef environmentManifest(Node environment) {
  const Gpu gpu = hardwareOf(environment["hardware"].text());
  const Node libraries = environment["libs"];
  JsonWriter json = beginManifest(Kind::environment, {"flashinfer", gpu.product}, gpu.product);
  writeHardware(json, gpu);
  json.key("software").beginObject().optional("cudaToolkit", libraries["cuda"].text());
  if (const std::string_view torch = libraries["torch"].text(); !torch.empty())
    json.key("framework").beginObject().key("name").string("pytorch").key("version").string(torch).end();
  std::map<std::string, Node> others;
  for (const Field library : libraries.fields()) {
    if (library.key != "cuda" && library.key != "torch" && !library.value.isNull())
      others[languageOf(library.key)] = library.value;
  }
  if (!others.empty()) json.key("libraries").beginObject();
  for (const auto& [name, version] : others) json.key(name).value(version);
  return withDigestInName(sealManifest(json.finish()));
}

std::string evaluationFault(Node evaluation) {
  if (!evaluation.isObject()) return "it has no evaluation";
  if (statusOf(evaluation).empty())
    return fmt::format("its status is unknown: {}", describe(evaluation["status"]));
  if (evaluation["environment"]["hardware"].text().empty()) return "it names no hardware";
  if (!ToolTime::parse(evaluation["timestamp"].text()))
    return fmt::format("its timestamp is {}, not a date and time", describe(evaluation["timestamp"]));
  const Node latency = evaluation["performance"]["latency_ms"];
  if (evaluation["performance"].isObject() && latency.figure().orElse(0) <= 0)
    return fmt::format("its latency_ms is {}, not a positive number", describe(latency));
  return "";
}

ManifestRef runManifest(Node trace, const RunManifests& parts) {
  const Node evaluation = trace["evaluation"];
  const Node performance = evaluation["performance"];
  const std::string_view solution = trace["solution"].text();
  JsonWriter json = beginManifest(Kind::run, {solution, parts.workload->name},
                                  fmt::format("{} on {}", solution, parts.workload->name));
  writeDigests(json, parts);
  json.key("status").string(statusOf(evaluation));
  if (const Node errors = evaluation["correctness"]; errors.isObject()) {
    json.key("correctness").beginObject().key("comparator").string(kComparator);
    json.optional("maximumAbsoluteError", errors["max_absolute_error"].figure());
    json.optional("maximumRelativeError", errors["max_relative_error"].figure()).end();
  }
  Latencies figures;
  figures.mean = toNanoseconds(*performance["latency_ms"].figure());
  if (figures.mean) writeLatencies(json, "mean", figures);
  json.key("sourceNative")
      .beginObject()
      .key("source")
      .string(kSourceName)
      .key("benchmark")
      .string(trace["definition"].text());
  if (figures.mean) {
    json.key("metrics").beginObject();
    for (const std::string_view metric : {"latency_ms", "reference_latency_ms", "speedup_factor"})
      json.optional(metric, performance[metric].figure());
    json.end();
  }
  json.end();
  if (const std::string_view log = evaluation["log"].text(); !log.empty()) {
    const std::string digest = sha256(log).text();
    json.key("evidence").beginObject().key("logs").beginObject().key("digest").string(digest);
    json.key("uri").string("kernelindex:artifact/" + digest).end().end();
  }
  json.key("observedAt").string(ToolTime::parse(evaluation["timestamp"].text()).value_or(ToolTime()).instant);
  return withDigestInName(sealManifest(json.finish()));
}

}  // namespace ki::flashinfer
