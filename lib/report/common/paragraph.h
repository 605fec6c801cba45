#pragma once

#include <string>
#include <string_view>

namespace ki {

/// Makes text printable, and breaks it into lines. `lead` starts the first, and as much space starts the
/// others.
std::string wrapped(const std::string& lead, std::string_view text, size_t columns);

}  // namespace ki
