#pragma once

#include <string_view>

#include "base/digest.h"

namespace ki {

Digest sha256(std::string_view bytes);

}  // namespace ki
