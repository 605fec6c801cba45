#pragma once

#include <string_view>

namespace ki {

/// The release of kitools, such as "0.3.0".
std::string_view version();

}  // namespace ki
