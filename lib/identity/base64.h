#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace ki {

std::string encodeBase64(std::string_view bytes);

/// Only the text that encodeBase64() gives for some bytes is taken.
std::optional<std::string> decodeBase64(std::string_view text);

}  // namespace ki
