#pragma once

#include <string>
#include <vector>

#include "base/place.h"
#include "document/parse.h"

namespace ki {

/// A new value for one string or number of a file.
struct ValueEdit {
  Place place;
  /// A digest, or a number as JSON writes it. Neither needs quoting or escaping.
  std::string value;
  /// The old value is a string, and the new one a number.
  bool asNumber = false;

  /// Filled in by applyEdits: the value as it was, its line, and whether it now is `value`.
  std::string old;
  size_t line = 0;
  bool made = false;
};

/// A file's text, BOM included, with only the bytes of those values changed. The result is parsed again, and
/// edits that would change any other value, as through a YAML anchor, are not made.
std::string applyEdits(std::string_view text, Syntax syntax, std::vector<ValueEdit>& edits);

/// The documents of a file's text by Place::part, each parsed when it is asked for.
class DocumentParts {
 public:
  DocumentParts(std::string_view text, Syntax syntax);

  /// The text that a part's spans count from.
  std::string_view textOf(uint32_t part) const;
  /// Absent if it does not parse. It lasts until another part is asked for.
  Node rootOf(uint32_t part);

 private:
  Syntax syntax_;
  /// The lines of JSON Lines, or else the whole text.
  std::vector<std::string_view> texts_;
  Tree tree_;
  const char* parsed_ = nullptr;
};

}  // namespace ki
