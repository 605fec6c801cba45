#pragma once

#include <string>

#include "document/input.h"

namespace ki {

/// All of an input as it is stored: with its BOM, and not decompressed.
std::string rawBytes(const Input& input);

}  // namespace ki
