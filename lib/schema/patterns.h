#pragma once

#include <string>
#include <string_view>

namespace ki {

/// A `pattern` of the schemas, matched without a regular-expression engine. Durations, instants and URLs
/// are held to more than their patterns can say.
struct Pattern {
  std::string_view source;
  /// What a message says was expected.
  std::string_view expected;
  bool (*matches)(std::string_view text);
  /// How to mend text that does not match. Where that is the same for all text, `advice` says it.
  std::string (*help)(std::string_view text);
  std::string_view advice;
};

/// Throws for a pattern that has no matcher, so that none is ever passed over.
const Pattern& patternFor(std::string_view source);

}  // namespace ki
