#include <cmath>

#include "authoring/parts.h"
#include "authoring/run_fields.h"
#include "base/unicode.h"

namespace ki {

JsonWriter beginManifest(Kind kind, std::string_view name, std::string_view field, std::string_view text,
                         Labels labels) {
  JsonWriter json;
  json.beginObject()
      .key("apiVersion")
      .string(kOwnKinds.has(kind) ? kOwnApiVersion : kApiVersion)
      .key("kind")
      .string(nameOf(kind));
  json.key("metadata").beginObject().key("name").string(name);
  json.key(field).string(text);
  std::erase_if(labels, [](const auto& label) { return label.second.empty(); });
  if (!labels.empty()) {
    json.key("labels").beginObject();
    for (const auto& [key, value] : labels) json.key(key).string(cutToFit(value, 200));
    json.end();
  }
  json.end().key("spec").beginObject();
  return json;
}

JsonWriter beginManifest(Kind kind, const std::vector<std::string_view>& nameParts, std::string_view title,
                         Labels labels) {
  return beginManifest(kind, draft::titled(nameParts, title).name, "title", cutToFit(title, 200),
                       std::move(labels));
}

ManifestRef withDigestInName(const ManifestRef& manifest) {
  MadeManifest renamed = *manifest;
  renamed.name =
      fmt::format("{:.90}-{}", manifest->name, manifest->digest.text().substr(Digest::kPrefix.size(), 8));
  constexpr std::string_view kKey = R"("name":")";
  renamed.json.replace(renamed.json.find(kKey) + kKey.size(), manifest->name.size(), renamed.name);
  return std::make_shared<const MadeManifest>(std::move(renamed));
}

void writeDigests(JsonWriter& json, const RunManifests& parts) {
  json.key("implementationDigest").string(parts.implementation->digest.text());
  json.key("workloadDigest").string(parts.workload->digest.text());
  json.key("protocolDigest").string(parts.protocol->digest.text());
  json.key("environmentDigest").string(parts.environment->digest.text());
}

void writeLatencies(JsonWriter& json, std::string_view statistic, const Latencies& figures,
                    std::string_view samplesUri, const Digest& samplesDigest) {
  const auto whole = [](Figure figure) { return Figure(std::round(*figure)); };
  json.key("timing")
      .beginObject()
      .key("primaryStatistic")
      .string(statistic)
      .optional("samples", figures.count);
  if (!samplesUri.empty()) {
    json.key("rawSamples").beginObject().key("uri").string(samplesUri);
    json.key("digest").string(samplesDigest.text()).end();
  }
  json.key("latencyNs").beginObject().optional("mean", whole(figures.mean));
  json.optional("median", whole(figures.median)).optional("minimum", whole(figures.minimum));
  json.optional("maximum", whole(figures.maximum));
  if (statistic == "mean" && *figures.count > 1 && figures.deviation) {
    const auto [low, high] = interval95(*whole(figures.mean), *whole(figures.deviation), *figures.count,
                                        figures.minimum.orElse(0));
    json.key("confidence95").beginArray().number(whole(low)).number(whole(high)).end();
  }
  json.end().end();
}

void writeMeasurement(JsonWriter& json, std::string_view metric, std::string_view unit,
                      std::string_view statistic, double value) {
  json.beginObject().key("metric").string(metric).key("unit").string(unit);
  json.key("statistic").string(statistic).key("value").number(value).end();
}

void writeScalar(JsonWriter& json, std::string_view name, std::string_view dtype, double value) {
  json.key(name).beginObject().key("dtype").string(dtype).key("value").number(value).end();
}

ManifestRef implementationOf(const CodeDescription& code, std::string_view name, const Digest& operation) {
  const auto& [language, symbol, interface] = code.callable;
  return seal(
      draft::Implementation{.metadata = unique(draft::titled({name}, name)),
                            .operation = operation,
                            .callable = {.language = language, .symbol = symbol, .interface = interface},
                            .source = codeOf(code.fileName, code.bytes)});
}

}  // namespace ki
