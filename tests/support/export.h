#pragma once

#include <string>

namespace ki::test {

/// A valid YAML submission as rows of the registry's export. Its runs have the ids r0, r1 and so on.
std::string exportOf(const std::string& submission);

}  // namespace ki::test
