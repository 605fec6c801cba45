#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/paths.h"

namespace ki {

/// The content of a plain file, if it is the blob with this id. That is many times quicker than asking git.
std::optional<std::string> readIfBlob(const Path& file, std::string_view id);

}  // namespace ki
