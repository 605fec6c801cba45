#include "authoring/parts.h"

#include "identity/sha256.h"

namespace ki {

JsonWriter beginImplementation(const std::vector<std::string_view>& nameParts, std::string_view title,
                               const Digest& operation, const CallableDescription& callable) {
  JsonWriter json = beginManifest(Kind::implementation, nameParts, title);
  json.key("projectRevision").raw("{}");
  json.key("operation").beginObject().key("specDigest").string(operation.text()).end();
  json.key("callable").beginObject().key("language").string(callable.language);
  json.optional("symbol", callable.symbol).optional("interface", callable.interface).end();
  json.key("support").raw(R"({"hardwareArchitectures":[],"dtypes":[]})");
  return json;
}

void writeSource(JsonWriter& json, const Digest& content, std::string_view fileName, size_t sizeBytes) {
  json.key("source").beginObject().key("contentDigest").string(content.text());
  json.key("fileName").string(fileName).key("sizeBytes").count(sizeBytes).end();
}

ManifestRef implementationOf(const CodeDescription& code, std::string_view name, const Digest& operation) {
  JsonWriter json = beginImplementation({name}, name, operation, code.callable);
  writeSource(json, sha256(code.bytes), code.fileName, code.bytes.size());
  json.key("licensing").raw("{}");
  return withDigestInName(sealManifest(json.finish()));
}

draft::Code codeOf(std::string_view fileName, std::string_view bytes) {
  return {sha256(bytes), fileName, bytes.size()};
}

draft::Hardware hardwareOf(const Gpu& gpu) {
  return {gpu.vendor, gpu.product, gpu.architecture, gpu.formFactor};
}

ManifestRef projectNamed(std::string_view name) {
  return seal(draft::Project{.metadata = draft::titled({name}, name), .name = name});
}

ManifestRef libraryProject(std::string_view slug, std::string_view name, std::string_view repository) {
  return seal(draft::Project{.metadata = draft::titled({slug}, name),
                             .name = name,
                             .kind = "library",
                             .repository = "https://github.com/" + std::string(repository),
                             .hostKind = "github",
                             .hostId = repository});
}

void writeHardware(JsonWriter& json, const Gpu& gpu) {
  json.key("hardware").beginObject().key("vendor").string(gpu.vendor).key("product").string(gpu.product);
  json.key("architecture").string(gpu.architecture).optional("formFactor", gpu.formFactor).end();
}

ManifestRef environmentOf(const Gpu& gpu, const std::vector<std::string_view>& nameParts,
                          std::string_view title) {
  JsonWriter json = beginManifest(Kind::environment, nameParts, title);
  writeHardware(json, gpu);
  json.key("software").beginObject();
  return sealManifest(json.finish());
}

void writeScalar(JsonWriter& json, std::string_view name, std::string_view dtype, double value) {
  json.key(name).beginObject().key("dtype").string(dtype).key("value").number(value).end();
}

void writeShape(JsonWriter& json, const std::vector<int64_t>& shape, std::string_view dtype) {
  json.key("shape").beginArray();
  for (const int64_t size : shape) json.number(static_cast<double>(size));
  json.end().key("dtype").string(dtype);
}

}  // namespace ki
