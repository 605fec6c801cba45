#pragma once

#include <string>
#include <string_view>

#include "document/tree.h"

namespace ki {

/// Parses the JSON that another tool wrote into an emptied tree. A bare NaN or Infinity becomes a string, so
/// that it spoils one entry and not the file. Gives "line 3, column 7: …" if it is no JSON, and else nothing.
std::string parseToolJson(std::string_view text, Tree& tree);

}  // namespace ki
