#pragma once

// Writes manifests as text, for the callers that do not yet use authoring/draft.h.

#include "authoring/submission.h"

namespace ki {

struct Latencies;
using Labels = std::map<std::string_view, std::string_view>;

JsonWriter beginManifest(Kind kind, std::string_view name, std::string_view field, std::string_view text,
                         Labels labels = {});
JsonWriter beginManifest(Kind kind, const std::vector<std::string_view>& nameParts, std::string_view title,
                         Labels labels = {});
ManifestRef withDigestInName(const ManifestRef& manifest);
void writeDigests(JsonWriter& json, const RunManifests& parts);
void writeLatencies(JsonWriter& json, std::string_view statistic, const Latencies& figures,
                    std::string_view samplesUri = {}, const Digest& samplesDigest = {});
void writeMeasurement(JsonWriter& json, std::string_view metric, std::string_view unit,
                      std::string_view statistic, double value);
void writeScalar(JsonWriter& json, std::string_view name, std::string_view dtype, double value);

struct CodeDescription {
  std::string_view fileName;
  std::string_view bytes;
  std::array<std::string_view, 3> callable;
};
ManifestRef implementationOf(const CodeDescription& code, std::string_view name, const Digest& operation);

}  // namespace ki
