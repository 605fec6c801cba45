#pragma once

#include <cstdint>
#include <ctime>
#include <optional>
#include <string>
#include <string_view>

namespace ki {

/// Milliseconds since 1970 of a real date and time written YYYY-MM-DDTHH:MM[:SS[.f…]]Z.
std::optional<int64_t> parseInstant(std::string_view text);

/// Seconds since 1970, as the registry writes an instant.
std::string formatInstant(std::time_t seconds);

}  // namespace ki
