#include "sources/kernelbench/manifests.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "authoring/parts.h"
#include "authoring/run_fields.h"
#include "base/embedded.h"
#include "base/number.h"
#include "base/strings.h"
#include "document/json.h"
#include "model/latency.h"
#include "model/statistics.h"
#include "sources/kernelbench/family.h"

namespace ki::kernelbench {
namespace {

std::string_view stemOf(const ProblemId& problem) {
  return std::string_view(problem.fileName).substr(0, problem.fileName.rfind('.'));
}

/// "l3-27_RegNet"
std::string shortName(const ProblemId& problem) {
  return fmt::format("l{}-{}", problem.level.back(), stemOf(problem));
}

/// A problem that was cast is another operation, and needs another name.
std::string_view castOf(const ProblemSource& problem) {
  return problem.precision == kPrecisions[0] ? "" : problem.precision;
}

/// The file's name without its number.
std::string titleOf(const ProblemId& problem) {
  std::string_view stem = stemOf(problem);
  if (std::string_view rest = stem; !takeDigits(rest).empty() && takePrefix(rest, "_")) stem = rest;
  return std::string(trim(replaceAll(stem, "_", " ")));
}

void writeTensor(JsonWriter& json, const InputTensor& input, std::string_view cast, bool withAxes) {
  json.beginObject().key("shape").beginArray();
  for (const Dimension& dimension : input.shape) {
    if (withAxes && !dimension.axis.empty()) {
      json.string(dimension.axis);
    } else {
      json.count(dimension.size);
    }
  }
  json.end().key("dtype").string(!cast.empty() && dtypeFits("float", input.dtype) ? cast : input.dtype).end();
}

void writeScalars(JsonWriter& json, const std::vector<InitScalar>& scalars, std::string_view cast) {
  if (scalars.empty() && cast.empty()) return;
  json.key("scalars").beginObject();
  for (const auto& [name, value] : scalars)
    writeScalar(json, name, value == std::floor(value) ? "int32" : "fp32", value);
  if (!cast.empty()) writeScalar(json, kPrecisionScalar, cast, 1);
  json.end();
}

void writeTiming(JsonWriter& json, const Timing& timing) {
  const auto [low, high] = interval95(timing.mean, timing.deviation, timing.trials, timing.minimum);
  json.key("timing")
      .beginObject()
      .key("primaryStatistic")
      .string("mean")
      .key("samples")
      .number(timing.trials);
  json.key("latencyNs").beginObject().key("mean").number(toNanoseconds(timing.mean));
  json.key("minimum")
      .number(toNanoseconds(timing.minimum))
      .key("maximum")
      .number(toNanoseconds(timing.maximum));
  json.key("confidence95").beginArray().number(toNanoseconds(low));
  json.number(toNanoseconds(high)).end().end().end();
  writeMeasurement(json.key("measurements").beginArray(), "latency", "ns", "std",
                   toNanoseconds(timing.deviation));
  json.end();
}

void writeSourceNative(JsonWriter& json, const RunId& id, const Timing& timing) {
  json.key("sourceNative").beginObject().key("source").string(kSourceName);
  json.key("benchmark").string(fmt::format("{}/{}", id.timings.host, id.timings.mode->fileName));
  json.key("externalId").string(id.externalId()).key("metrics").beginObject();
  json.key("mean_ms").number(timing.mean).key("std_ms").number(timing.deviation);
  json.key("min_ms").number(timing.minimum).key("max_ms").number(timing.maximum).end().end();
}

}  // namespace

ManifestRef projectManifest() {
  return libraryProject("pytorch", "PyTorch", "pytorch/pytorch");
}

ManifestRef protocolManifest(double trials) {
  std::string text(embeddedFile("lib/sources/kernelbench/protocol.json"));
  if (trials != 100) {
    text = replaceAll(text, "Mean of 100", "Mean of " + formatNumber(trials));
    text = replaceAll(text, "timing-v1", "timing-v1-of-" + formatNumber(trials));
  }
  Tree tree;
  return sealManifest(parseTrustedJson(text, tree));
}

ManifestRef environmentManifest(std::string_view host, const Gpu& device) {
  return environmentOf(device, {kSourceName, host},
                       fmt::format("{} on KernelBench host {}", device.name, host));
}

ManifestRef operationManifest(const ProblemSource& problem, const Module& module) {
  constexpr std::string_view kVariable = R"({"role":"variable","type":"integer"})";
  JsonWriter json = beginManifest(Kind::operation, {kSourceName, shortName(problem.id), castOf(problem)},
                                  titleOf(problem.id));
  json.key("family").string(familyOf(problem.id.level, problem.id.fileName)).key("axes").beginObject();
  for (const Dimension& dimension : module.axes) json.key(dimension.axis).raw(kVariable);
  json.key("out").raw(kVariable).end().key("inputs").beginArray();
  for (const InputTensor& input : module.inputs) {
    writeTensor(json.beginObject().key("name").string(input.name).key("tensor"), input, castOf(problem),
                true);
    json.end();
  }
  json.end().key("outputs").raw(R"([{"name":"out","tensor":{"shape":["out"],"dtype":"float"}}])");
  json.key("semantics").raw(R"({"mutation":"none","determinism":"unspecified"})");
  json.key("reference").beginObject().key("language").string("python").key("artifact").beginObject();
  json.key("uri").string(problem.id.url(problem.commit)).key("digest").string(problem.contentDigest.text());
  return sealManifest(json.finish());
}

ManifestRef workloadManifest(const ProblemSource& problem, const Module& module, const Digest& operation) {
  JsonWriter json = beginManifest(
      Kind::workloadCase, {kSourceName, shortName(problem.id), castOf(problem), "case"}, titleOf(problem.id));
  json.key("operationSpecDigest").string(operation.text()).key("axes").beginObject();
  for (const Dimension& dimension : module.axes) json.key(dimension.axis).count(dimension.size);
  json.end().key("tensors").beginObject();
  for (const InputTensor& input : module.inputs)
    writeTensor(json.key(input.name), input, castOf(problem), false);
  json.end();
  writeScalars(json, module.scalars, castOf(problem));
  json.key("correctness").raw(R"({"comparator":"not_asserted"})");
  return sealManifest(json.finish());
}

ManifestRef implementationManifest(const ProblemSource& problem, const Mode& mode, const Digest& operation) {
  JsonWriter json = beginImplementation({kSourceName, shortName(problem.id), castOf(problem), mode.name},
                                        fmt::format("{}, {}", titleOf(problem.id), mode.title), operation,
                                        {"python", "Model.forward", mode.interface});
  writeSource(json, problem.contentDigest, problem.id.fileName, problem.sizeBytes);
  json.key("licensing").raw(R"({"declared":"MIT","concluded":"MIT"})");
  return sealManifest(json.finish());
}

ManifestRef runManifest(const RunId& id, const Timing& timing, const RunManifests& parts,
                        std::string_view observedAt) {
  const auto& [host, mode] = id.timings;
  JsonWriter json = beginManifest(Kind::run, {kSourceName, host, mode->name, shortName(id.problem)},
                                  fmt::format("{}, {}, on {}", titleOf(id.problem), mode->title, host));
  writeDigests(json, parts);
  json.key("status").string("passed");
  writeTiming(json, timing);
  writeSourceNative(json, id, timing);
  json.key("observedAt").string(observedAt);
  return sealManifest(json.finish());
}

}  // namespace ki::kernelbench
