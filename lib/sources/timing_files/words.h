#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ki {

/// A word of a header or of a name in code.
struct NameWord {
  /// Whether it is one of some words, which have spaces between them.
  bool isAmong(std::string_view words) const;

  /// In lower case, with "u" for a micro sign and "per" for a slash.
  std::string text;
  bool isLowercase = false;
  /// The innermost of "(", "[" and "<" that it stands in, or 0.
  char bracket = 0;
};

/// Splits at signs and inside camelCase: "latencyUs/call" gives latency, us, per and call.
std::vector<NameWord> nameWordsOf(std::string_view text);

}  // namespace ki
