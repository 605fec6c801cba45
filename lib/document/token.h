#pragma once

#include <functional>
#include <string_view>

#include "base/place.h"

namespace ki {

/// One step through JSON or YAML text, in JSON's terms.
struct Token {
  enum class Type : uint8_t {
    null,
    boolean,
    number,
    string,
    key,
    beginObject,
    endObject,
    beginArray,
    endArray
  };

  Type type = Type::null;
  /// Of a string or a key. It is valid during the call that receives the token.
  std::string_view text;
  /// Of a number; 0 or 1 for a boolean.
  double number = 0;
  Span span;

  bool opens() const { return type == Type::beginObject || type == Type::beginArray; }
  bool closes() const { return type == Type::endObject || type == Type::endArray; }
};

using TokenSink = std::function<void(const Token&)>;

}  // namespace ki
