#pragma once

#include <optional>
#include <string_view>

#include "base/problem.h"
#include "document/token.h"
#include "document/tree.h"

namespace ki {

struct JsonFailure {
  Problem problem;
  /// The text may well be JSON, with a number whose exponent RapidJSON refuses.
  bool hugeNumber = false;
};

/// Benchmark tools write a bare NaN or Infinity. Their dialect reads one as a string, and is never YAML.
enum class JsonDialect : uint8_t { strict, ofTools };

/// Parses JSON, which must be valid UTF-8, and adds it to the tree as one document.
std::optional<JsonFailure> parseJson(std::string_view text, Tree& tree,
                                     JsonDialect dialect = JsonDialect::strict);

/// Parses JSON that the program itself wrote or embeds, and returns it. Anything else is an Error.
Node parseTrustedJson(std::string_view text, Tree& tree);

/// Sends the tokens of the JSON value that `text` starts with to `sink`.
/// Returns the offset just past that value, or nothing if it is not JSON.
std::optional<size_t> scanJson(std::string_view text, const TokenSink& sink = {});

}  // namespace ki
