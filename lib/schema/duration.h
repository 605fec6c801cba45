#pragma once

#include <optional>
#include <string_view>

namespace ki {

/// The nanoseconds in text such as "1.5 ms", computed in doubles as the registry does.
/// The result may be a fraction, and is then no valid duration.
std::optional<double> parseDuration(std::string_view text);

/// The nanoseconds in one "ns", "us", "µs", "ms" or "s".
std::optional<double> nanosecondsIn(std::string_view unit);

}  // namespace ki
