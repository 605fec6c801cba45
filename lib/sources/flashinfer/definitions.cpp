#include "sources/definitions.h"

#include "sources/flashinfer/manifests.h"

namespace ki {

ManifestRef operationOfDefinition(Node definition) {
  return flashinfer::operationManifest(definition);
}

}  // namespace ki
