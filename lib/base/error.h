#pragma once

#include <fmt/format.h>

#include <cerrno>
#include <stdexcept>
#include <string_view>
#include <system_error>

namespace ki {

/// The tool could not do its job. What is wrong with a record is a Finding, never an Error.
class Error : public std::runtime_error {
 public:
  template <typename... Args>
  explicit Error(fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

/// "cannot <action> <path>: <the system's reason>".
inline Error systemError(std::string_view action, std::string_view path, int code = errno) {
  return Error("cannot {} {}: {}", action, path, std::generic_category().message(code));
}

}  // namespace ki
