#pragma once

#include <string_view>

#include "base/digest.h"
#include "base/file.h"

namespace ki {

Digest sha256(std::string_view bytes);
/// Of a file of any size.
Digest sha256(const File& file);

}  // namespace ki
