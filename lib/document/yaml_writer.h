#pragma once

#include <string>

#include "document/node.h"

namespace ki {

/// A value as block-style YAML. Strings are quoted wherever YAML 1.1 or 1.2 could take them for anything
/// else.
std::string toYaml(Node value);

}  // namespace ki
