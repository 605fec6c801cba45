#include "authoring/parts.h"

#include "identity/sha256.h"

namespace ki {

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

}  // namespace ki
