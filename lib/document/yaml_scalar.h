#pragma once

#include <string_view>

#include "document/token.h"

namespace ki {

/// What an unquoted scalar means under the YAML 1.2 core schema: null, a boolean, a number or a string.
Token resolvePlainScalar(std::string_view text);

}  // namespace ki
