#pragma once

#include <tl/expected.hpp>

#include <string>
#include <string_view>

namespace ki {

/// The fault of a text that is not an https URL which the registry takes as it is written.
/// Spellings that a WHATWG parser would repair, such as a hex address or a backslash, are refused.
tl::expected<void, std::string> checkUrl(std::string_view text);

}  // namespace ki
