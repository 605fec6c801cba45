#pragma once

#include <string>
#include <string_view>

namespace ki {

/// Printable text, which may have line ends, as it must stand in an XML element or attribute.
std::string xmlEscaped(std::string_view text);

}  // namespace ki
