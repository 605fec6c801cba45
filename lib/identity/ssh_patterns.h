#pragma once

#include <string_view>

namespace ki {

/// Whether a list of SSH's patterns, with commas between them, takes a text. One that starts with "!" refuses
/// it.
bool matchesSshList(std::string_view patterns, std::string_view text);

}  // namespace ki
