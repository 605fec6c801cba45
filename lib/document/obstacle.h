#pragma once

#include <fmt/format.h>
#include <tl/expected.hpp>

#include <string>

namespace ki {

/// A value, or else the words for why it cannot be had.
template <typename Value = void>
using OrObstacle = tl::expected<Value, std::string>;

template <typename... Args>
tl::unexpected<std::string> obstacle(fmt::format_string<Args...> format, Args&&... args) {
  return tl::unexpected(fmt::format(format, std::forward<Args>(args)...));
}

}  // namespace ki
