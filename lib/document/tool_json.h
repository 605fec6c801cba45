#pragma once

#include <string_view>

#include "document/obstacle.h"
#include "document/tree.h"

namespace ki {

/// Parses the JSON that another tool wrote into an emptied tree. A bare NaN or Infinity becomes a string, so
/// that it spoils one entry and not the file. An obstacle starts with its place: "line 3, column 7: …".
/// The objects below the pointer `mayRepeatBelow`, if one is given, may repeat keys, and a lookup finds the
/// first.
OrObstacle<Node> parseToolJson(std::string_view text, Tree& tree, std::string_view mayRepeatBelow = "");

}  // namespace ki
