#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <span>
#include <stdexcept>
#include <string_view>
#include <vector>

namespace ki::python {

/// The text is not Python, or is Python whose meaning cannot be had without running it.
class Unreadable : public std::runtime_error {
 public:
  /// The message starts with the line, unless that is 0 and so stands for the whole module.
  template <typename... Args>
  Unreadable(uint32_t line, fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error((line == 0 ? "" : fmt::format("line {}: ", line)) +
                           fmt::format(format, std::forward<Args>(args)...)) {}
};

struct Token {
  enum class Kind : uint8_t { name, number, string, symbol };

  Kind kind = Kind::symbol;
  /// The brackets that are open around it. A bracket does not count itself.
  uint16_t depth = 0;
  uint32_t line = 0;
  /// As written, so a string keeps its quotes and never equals a name or a symbol.
  std::string_view text;

  bool operator==(std::string_view other) const { return text == other; }
};

using Tokens = std::span<const Token>;

/// A logical line. It is never empty, and goes on over brackets, backslashes and long strings.
struct Line {
  size_t indent = 0;
  std::vector<Token> tokens;

  uint32_t number() const { return tokens.front().line; }
};

/// Splits a module into logical lines, whose tokens point into `source`. Throws Unreadable.
std::vector<Line> tokenize(std::string_view source);

}  // namespace ki::python
