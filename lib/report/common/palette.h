#pragma once

#include <string>
#include <string_view>

namespace ki {

/// Terminal colours, which may be switched off. The text must be printable() already.
class Palette {
 public:
  explicit Palette(bool enabled = false) : enabled_(enabled) {}

  std::string bold(std::string_view text) const { return paint("1", text); }
  std::string red(std::string_view text) const { return paint("1;31", text); }
  std::string green(std::string_view text) const { return paint("1;32", text); }
  std::string yellow(std::string_view text) const { return paint("1;33", text); }
  std::string blue(std::string_view text) const { return paint("1;34", text); }

 private:
  std::string paint(std::string_view code, std::string_view text) const {
    if (!enabled_) return std::string(text);
    return std::string("\x1B[").append(code).append("m").append(text).append("\x1B[0m");
  }

  bool enabled_;
};

}  // namespace ki
