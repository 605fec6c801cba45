#include "authoring/draft.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/strings.h"
#include "base/unicode.h"
#include "model/slug.h"

namespace ki::draft {
namespace {

constexpr size_t kLongestText = 200;

std::string envelopeOf(Kind kind, const Metadata& metadata, std::string_view name, std::string_view spec) {
  JsonWriter json;
  json.beginObject().field("apiVersion", kOwnKinds.has(kind) ? kOwnApiVersion : kApiVersion);
  json.field("kind", nameOf(kind)).beginObject("metadata").field("name", name);
  if (metadata.title) json.field("title", *metadata.title);
  json.optional("description", metadata.description);
  if (std::ranges::any_of(metadata.labels, [](const auto& label) { return !label.second.empty(); })) {
    json.beginObject("labels");
    for (const auto& [key, value] : metadata.labels) json.optional(key, cutToFit(value, kLongestText));
    json.end();
  }
  std::string text = json.end().key("spec").raw(trim(spec)).finish();
  text.pop_back();
  return text;
}

/// Closes what is open in `spec`. Metadata is in no digest, so a name can hold its manifest's own.
ManifestRef sealSpec(Kind kind, const Metadata& metadata, JsonWriter& spec) {
  const std::string text = spec.finish();
  ManifestRef sealed = sealManifest(envelopeOf(kind, metadata, metadata.name, text));
  if (!metadata.digestInName) return sealed;
  const std::string name =
      fmt::format("{:.90}-{:.8}", sealed->name, sealed->digest.text().substr(Digest::kPrefix.size()));
  return std::make_shared<const MadeManifest>(
      MadeManifest{kind, name, envelopeOf(kind, metadata, name, text), sealed->digest, sealed->fault});
}

void write(JsonWriter& json, std::string_view key, const std::optional<Artifact>& artifact) {
  if (artifact)
    json.beginObject(key).field("uri", artifact->uri).field("digest", artifact->digest.text()).end();
}

void write(JsonWriter& json, std::string_view key, const std::optional<Interval>& interval) {
  if (interval) json.beginArray(key).number(interval->low).number(interval->high).end();
}

void write(JsonWriter& json, std::string_view key, const std::set<Text>& texts) {
  json.beginArray(key);
  for (const Text& text : texts) json.string(text);
  json.end();
}

void write(JsonWriter& json, std::string_view key, const std::vector<Argument>& arguments) {
  json.beginArray(key);
  for (const auto& [name, shape, dtype] : arguments) {
    json.beginObject().field("name", name).beginObject(shape.empty() ? "scalar" : "tensor");
    if (!shape.empty()) json.beginArray("shape");
    for (const Extent& extent : shape) {
      const int64_t* size = std::get_if<int64_t>(&extent);
      size != nullptr ? json.number(*size) : json.string(std::get<Text>(extent));
    }
    if (!shape.empty()) json.end();
    json.field("dtype", dtype).end().end();
  }
  json.end();
}

void write(JsonWriter& json, const Timing& timing) {
  json.beginObject("timing").field("primaryStatistic", timing.statistic).optional("samples", timing.samples);
  write(json, "rawSamples", timing.rawSamples);
  json.beginObject("latencyNs").optional("mean", timing.mean).optional("median", timing.median);
  json.optional("minimum", timing.minimum).optional("maximum", timing.maximum);
  write(json, "confidence95", timing.confidence95);
  json.end().end();
}

void write(JsonWriter& json, const SourceNative& native) {
  json.beginObject("sourceNative").field("source", native.source).optional("benchmark", native.benchmark);
  json.optional("externalId", native.externalId);
  if (!native.metrics.empty()) {
    json.beginObject("metrics");
    for (const auto& [metric, value] : native.metrics) json.optional(metric, value);
    json.end();
  }
  json.end();
}

}  // namespace

Metadata titled(const std::vector<std::string_view>& nameParts, std::string_view title,
                std::map<Text, Text> labels) {
  // Each part is cut on its own, so that a long one does not cost the ending that tells two names apart.
  std::string name;
  for (const std::string_view part : nameParts) {
    if (const std::string slug = slugOf(lowercase(part)); !slug.empty())
      name += (name.empty() ? "" : "-") + slug;
  }
  return {.name = name.empty() ? "unnamed" : name.substr(0, kLongestText),
          .title = cutToFit(title, kLongestText),
          .labels = std::move(labels)};
}

Metadata unique(Metadata metadata) {
  metadata.digestInName = true;
  return metadata;
}

ManifestRef seal(const Project& project) {
  JsonWriter json;
  json.beginObject().field("name", project.name).field("kind", project.kind);
  json.optional("repository", project.repository);
  if (!project.hostId.empty())
    json.beginObject("host").field("kind", project.hostKind).field("id", project.hostId);
  return sealSpec(Kind::project, project.metadata, json);
}

ManifestRef seal(const Operation& operation) {
  JsonWriter json;
  json.beginObject().field("family", operation.family).beginObject("axes");
  for (const Axis& axis : operation.axes) {
    json.beginObject(axis.name);
    if (operation.typeBeforeRole) json.field("type", "integer");
    json.field("role", axis.role);
    if (!operation.typeBeforeRole) json.field("type", "integer");
    if (axis.value) json.field("value", *axis.value);
    if (axis.expression) json.field("expression", *axis.expression);
    json.end();
  }
  write(json.end(), "inputs", operation.inputs);
  write(json, "outputs", operation.outputs);
  json.beginObject("semantics")
      .field("mutation", operation.mutation)
      .field("determinism", "unspecified")
      .end();
  if (!operation.referenceLanguage.empty()) {
    json.beginObject("reference").field("language", operation.referenceLanguage);
    write(json, "artifact", operation.reference);
  }
  return sealSpec(Kind::operation, operation.metadata, json);
}

ManifestRef seal(const Workload& workload) {
  JsonWriter json;
  json.beginObject().field("operationSpecDigest", workload.operation.text()).beginObject("axes");
  for (const auto& [axis, value] : workload.axes) json.field(axis, value);
  json.end().beginObject("tensors");
  for (const Tensor& tensor : workload.tensors) {
    json.beginObject(tensor.name).beginArray("shape");
    for (const int64_t size : tensor.shape) json.number(size);
    json.end().field("dtype", tensor.dtype);
    if (!tensor.generator.empty()) {
      json.beginObject("data").field("generator", tensor.generator);
      if (!tensor.parameters.empty()) json.beginObject("parameters");
      for (const auto& [name, value] : tensor.parameters) json.field(name, value);
      if (!tensor.parameters.empty()) json.end();
      write(json, "artifact", tensor.artifact);
      json.end();
    }
    json.end();
  }
  json.end();
  if (!workload.scalars.empty() || workload.alwaysHasScalars) {
    json.beginObject("scalars");
    for (const Scalar& scalar : workload.scalars)
      json.beginObject(scalar.name).field("dtype", scalar.dtype).field("value", scalar.value).end();
    json.end();
  }
  json.beginObject("correctness").field("comparator", workload.comparator);
  json.optional("maxAbsoluteError", workload.maxAbsoluteError);
  json.optional("maxRelativeError", workload.maxRelativeError);
  json.optional("requiredMatchedRatio", workload.requiredMatchedRatio);
  return sealSpec(Kind::workloadCase, workload.metadata, json);
}

ManifestRef seal(const Implementation& implementation) {
  JsonWriter json;
  json.beginObject().beginObject("projectRevision").optional("repository", implementation.repository);
  json.optional("commit", implementation.commit);
  if (implementation.treeDigest) json.field("treeDigest", implementation.treeDigest->text());
  json.end().beginObject("operation").field("specDigest", implementation.operation.text()).end();
  const Callable& callable = implementation.callable;
  json.beginObject("callable").field("language", callable.language).optional("path", callable.path);
  json.optional("symbol", callable.symbol).optional("interface", callable.interface).end();
  write(json.beginObject("support"), "hardwareArchitectures", implementation.architectures);
  if (implementation.productsTested) write(json, "productsTested", *implementation.productsTested);
  write(json, "dtypes", implementation.dtypes);
  json.end();
  if (const std::optional<Code>& code = implementation.source) {
    json.beginObject("source").field("contentDigest", code->contentDigest.text());
    json.field("fileName", code->fileName).field("sizeBytes", code->sizeBytes).end();
  }
  if (!implementation.pipPackage.empty()) {
    json.beginArray("buildVariants").beginObject().field("name", "pip").beginObject("install");
    json.field("kind", "pip").field("package", implementation.pipPackage).end().end().end();
  }
  json.beginObject("licensing").optional("declared", implementation.declaredLicence);
  json.optional("concluded", implementation.concludedLicence);
  return sealSpec(Kind::implementation, implementation.metadata, json);
}

ManifestRef seal(const Protocol& protocol) {
  JsonWriter json;
  json.beginObject().beginObject("harness").field("name", protocol.harness);
  json.optional("repository", protocol.repository).end();
  json.beginObject("measurement")
      .field("timer", protocol.timer)
      .field("primaryStatistic", protocol.statistic);
  json.optional("outlierPolicy", protocol.outlierPolicy).end();
  if (!protocol.comparator.empty()) {
    json.beginObject("correctness").field("reference", protocol.reference);
    json.field("comparator", protocol.comparator).end();
  }
  json.beginObject("comparability");
  if (protocol.notesBeforeFamily) json.optional("notes", protocol.notes);
  json.field("family", protocol.family);
  if (!protocol.notesBeforeFamily) json.optional("notes", protocol.notes);
  return sealSpec(Kind::protocol, protocol.metadata, json);
}

ManifestRef seal(const Environment& environment) {
  JsonWriter json;
  const Hardware& hardware = environment.hardware;
  json.beginObject()
      .beginObject("hardware")
      .field("vendor", hardware.vendor)
      .field("product", hardware.product);
  json.field("architecture", hardware.architecture).optional("formFactor", hardware.formFactor);
  json.optional("memoryBytes", hardware.memoryBytes).optional("count", hardware.count).end();
  json.beginObject("software").optional("operatingSystem", environment.operatingSystem);
  json.optional("kernel", environment.kernel).optional("driver", environment.driver);
  json.optional("cudaToolkit", environment.cudaToolkit).optional("compiler", environment.compiler);
  if (!environment.torch.empty())
    json.beginObject("framework").field("name", "pytorch").field("version", environment.torch).end();
  if (!environment.libraries.empty()) {
    json.beginObject("libraries");
    for (const auto& [library, version] : environment.libraries) json.field(library, version);
    json.end();
  }
  json.end();
  if (environment.powerLimitWatts)
    json.beginObject("settings").field("powerLimitWatts", environment.powerLimitWatts);
  return sealSpec(Kind::environment, environment.metadata, json);
}

ManifestRef seal(const Run& run) {
  JsonWriter json;
  json.beginObject().field("implementationDigest", run.parts.implementation->digest.text());
  json.field("workloadDigest", run.parts.workload->digest.text());
  json.field("protocolDigest", run.parts.protocol->digest.text());
  json.field("environmentDigest", run.parts.environment->digest.text()).field("status", run.status);
  if (const std::optional<Correctness>& check = run.correctness) {
    json.beginObject("correctness").field("comparator", check->comparator);
    json.optional("maximumAbsoluteError", check->maximumAbsoluteError);
    json.optional("maximumRelativeError", check->maximumRelativeError);
    json.optional("matchedRatio", check->matchedRatio).end();
  }
  if (run.timing) write(json, *run.timing);
  if (!run.measurements.empty()) {
    json.beginArray("measurements");
    for (const Measurement& measurement : run.measurements) {
      json.beginObject().field("metric", measurement.metric).field("unit", measurement.unit);
      json.field("statistic", measurement.statistic).field("value", measurement.value).end();
    }
    json.end();
  }
  if (run.sourceNative) write(json, *run.sourceNative);
  if (run.logs) {
    json.beginObject("evidence").beginObject("logs").field("digest", run.logs->digest.text());
    json.field("uri", run.logs->uri).end().end();
  }
  return sealSpec(Kind::run, run.metadata, json.field("observedAt", run.observedAt));
}

ManifestRef seal(const Comparison& comparison) {
  JsonWriter json;
  json.beginObject().beginArray("runs");
  for (const Digest& run : comparison.runs) json.string(run.text());
  return sealSpec(Kind::comparison, comparison.metadata, json.end().optional("speedup", comparison.speedup));
}

ManifestRef seal(const Verification& verification) {
  JsonWriter json;
  json.beginObject().field("runDigest", verification.run.text()).field("verdict", verification.verdict);
  json.optional("reason", verification.reason).optional("message", verification.message);
  json.field("observedAt", verification.observedAt).field("reportedNs", verification.reportedNs);
  write(json.optional("measuredNs", verification.measuredNs), "intervalNs", verification.intervalNs);
  write(json, "rawSamples", verification.rawSamples);
  json.field("rounds", verification.rounds).field("tolerancePercent", verification.tolerancePercent);
  json.field("audit", verification.audit).beginObject("device").field("name", verification.deviceName);
  json.optional("driver", verification.driver).end().optional("cudaVersion", verification.cudaVersion);
  json.optional("frameworkVersion", verification.frameworkVersion)
      .optional("isolation", verification.isolation);
  json.field("kiverifyVersion", verification.kiverifyVersion);
  return sealSpec(Kind::verification, verification.metadata, json);
}

}  // namespace ki::draft
