#pragma once

#include <string>
#include <string_view>

#include "base/digest.h"
#include "base/file.h"

namespace ki {

Digest sha256(std::string_view bytes);
/// Of a file of any size.
Digest sha256(const File& file);

/// Whether `id` is what git calls a file with this content, in a repository of SHA-1 or of SHA-256.
bool isGitBlob(std::string_view content, std::string_view id);

}  // namespace ki
