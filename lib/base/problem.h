#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/place.h"

namespace ki {

/// The rules whose findings come from reading a file. Each has a namesake in rules/input.
enum class InputRule : uint8_t {
  syntax,
  duplicateKey,
  limitExceeded,
  multipleDocuments,
  nonStandardJson,
  unrecognizedDocument,
  schema,
};

/// What a reader found wrong with its input. The rule of the same name turns it into a Finding.
struct Problem {
  InputRule rule = InputRule::syntax;
  Place place;
  std::string message;
  std::string help;
};

using Problems = std::vector<Problem>;

inline Problem problemAt(InputRule rule, size_t offset, std::string message, std::string help) {
  return {rule, {.span = Span{offset, offset + 1}}, std::move(message), std::move(help)};
}

}  // namespace ki
