#pragma once

#include <string>
#include <string_view>

#include "base/digest.h"
#include "base/file.h"

namespace ki {

Digest sha256(std::string_view bytes);
/// Of a file of any size.
Digest sha256(const File& file);

/// In hex. It is only for the ids that git gives to files.
std::string sha1Hex(std::string_view bytes);

}  // namespace ki
