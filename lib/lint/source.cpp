#include "lint/source.h"

#include "base/error.h"

namespace ki {

std::shared_ptr<const SourceEvidence> gatherSource(const std::string& checkout, Catalog& /*catalog*/,
                                                   const LoadOptions& /*options*/) {
  throw Error("cannot check records against {}: --source is not supported", checkout);
}

}  // namespace ki
