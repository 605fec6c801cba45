#pragma once

#include <string>
#include <vector>

#include "document/node.h"

namespace ki {

/// A field that two values disagree on. A side that lacks it is "not stated".
struct Difference {
  std::string field;
  std::string first;
  std::string second;
};

/// Descends objects, and takes lists whole.
std::vector<Difference> differencesBetween(Node first, Node second);

}  // namespace ki
