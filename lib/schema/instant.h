#pragma once

#include <cstdint>
#include <ctime>
#include <optional>
#include <string>
#include <string_view>

namespace ki {

/// Milliseconds since 1970 of a real date and time written YYYY-MM-DDTHH:MM[:SS[.f…]]Z.
std::optional<int64_t> parseInstant(std::string_view text);

/// A time as other tools write it: ISO 8601, with a T or a space, and with a zone or without.
struct ToolTime {
  static std::optional<ToolTime> parse(std::string_view text);

  /// As the registry writes an instant. A time without a zone is taken as UTC.
  std::string instant;
  bool hasZone = false;
};

/// Seconds since 1970, as the registry writes an instant.
std::string formatInstant(std::time_t seconds);

}  // namespace ki
