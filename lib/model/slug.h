#pragma once

#include <string>
#include <string_view>

namespace ki {

/// The registry's slug of a `metadata.name`: each run of other characters than a-z and 0-9 becomes one
/// hyphen, there is none at either end, and it is cut at 100.
std::string slugOf(std::string_view name);

}  // namespace ki
