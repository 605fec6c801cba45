#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/figure.h"
#include "document/node.h"

namespace ki {

/// Writes JSON for programs and people. Digests are taken from identity/canonical.h, never from this.
/// The output is valid UTF-8 whatever the strings hold, and cannot steer a terminal or a CI runner.
class JsonWriter {
 public:
  enum class Style : uint8_t { line, indented };

  explicit JsonWriter(Style style = Style::line) : style_(style) {}

  JsonWriter& beginObject() { return open('{', '}'); }
  JsonWriter& beginArray() { return open('[', ']'); }
  JsonWriter& beginObject(std::string_view name) { return key(name).beginObject(); }
  JsonWriter& beginArray(std::string_view name) { return key(name).beginArray(); }
  JsonWriter& end();

  JsonWriter& key(std::string_view name);
  JsonWriter& string(std::string_view text);
  /// An absent or infinite figure is null.
  JsonWriter& number(Figure value);
  JsonWriter& count(size_t value) { return number(static_cast<double>(value)); }
  JsonWriter& boolean(bool value) { return raw(value ? "true" : "false"); }
  JsonWriter& null() { return raw("null"); }
  JsonWriter& value(Node node);
  JsonWriter& field(std::string_view name, std::string_view text) { return key(name).string(text); }
  JsonWriter& field(std::string_view name, Figure value) { return key(name).number(value); }
  /// A field that is left out if it has no value.
  JsonWriter& optional(std::string_view name, std::string_view text) {
    return text.empty() ? *this : field(name, text);
  }
  JsonWriter& optional(std::string_view name, Figure value) { return value ? field(name, value) : *this; }
  /// Text that is JSON already.
  JsonWriter& raw(std::string_view json);

  /// Closes what is open, and gives the text with a final line feed.
  std::string finish();

 private:
  JsonWriter& open(char opener, char closer);
  void separate();
  void breakLine();

  Style style_;
  std::string out_;
  std::vector<char> closers_;
  bool empty_ = true;
  bool afterKey_ = false;
};

}  // namespace ki
