#pragma once

#include <string>
#include <string_view>

namespace ki {

/// A path as one word of a command that is shown to the user, which printable() leaves as it is.
std::string shellWord(std::string_view path);

}  // namespace ki
