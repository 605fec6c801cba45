#pragma once

#include <string_view>

namespace ki {

/// Why the text is not an https URL that the registry takes as it is written, or null if it is one.
/// Spellings that a WHATWG parser would repair, such as a hex address or a backslash, are refused.
const char* findUrlFault(std::string_view text);

}  // namespace ki
