#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace ki {

/// Milliseconds since 1970 of a real date and time written YYYY-MM-DDTHH:MM[:SS[.f…]]Z.
std::optional<int64_t> parseInstant(std::string_view text);

}  // namespace ki
