#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace ki {

/// Bytes [begin, end) of a file's text after its BOM, or of one line in JSON Lines.
struct Span {
  size_t begin = 0;
  size_t end = 0;
};

/// What a pointer stands for in the text.
enum class Anchor : uint8_t { value, key, repeatedKey };

/// Something in an input, named without line and column, which cost a second reading.
struct Place {
  uint32_t file = 0;
  /// The line in JSON Lines, from 1. The document in any other file, from 0.
  uint32_t part = 0;
  /// An RFC 6901 pointer from the root of that part.
  std::string pointer;
  Anchor anchor = Anchor::value;
  /// Set where no pointer can say it: a syntax error, or the prose of a saved page.
  std::optional<Span> span;
};

/// A Place as a person finds it. Lines and columns start at 1, and columns count code points.
struct Position {
  size_t line = 1;
  size_t column = 1;
  /// Just past the marked text, which never leaves its line.
  size_t endColumn = 1;
  /// The line, or a window of it, in three parts.
  std::string before;
  std::string marked;
  std::string after;
};

}  // namespace ki
