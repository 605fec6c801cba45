#include "base/version.h"

namespace ki {

std::string_view version() {
  return KITOOLS_VERSION;
}

}  // namespace ki
