#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "sources/kernelbench/python/tokens.h"

namespace ki::python {

struct Expression {
  enum class Kind : uint8_t {
    name,
    number,
    string,
    /// A tuple or a list.
    sequence,
    /// `operands[0].text`
    attribute,
    /// `operands[0](operands[1], ...)`
    call,
    /// `operands[0][operands[1]]`
    subscript,
    /// `text operands[0]`, where the operator is `+`, `-` or the `*` that spreads.
    unary,
    /// `operands[0] text operands[1]`
    binary,
    /// The argument `text=operands[0]`.
    keyword,
  };

  Kind kind = Kind::name;
  std::string_view text;
  uint32_t line = 0;
  /// The levels below it. It is bounded, so a walk may recurse.
  uint32_t height = 0;
  std::vector<Expression> operands;

  bool is(Kind wanted, std::string_view wantedText) const { return kind == wanted && text == wantedText; }
  /// The `x` of `module.x`, or nothing for any other expression.
  std::string_view memberOf(std::string_view module) const;
  /// The arguments of a call.
  std::span<const Expression> arguments() const { return std::span(operands).subspan(1); }
  /// The value of a call's argument `name=`, or null.
  const Expression* keyword(std::string_view name) const;
};

/// Parses all of `tokens` as arithmetic, calls and sequences. Anything else, such as a comparison, a
/// comprehension or a lambda, throws Unreadable.
Expression parseExpression(Tokens tokens);

/// The same, for an expression that may be left unread.
std::optional<Expression> tryParseExpression(Tokens tokens);

}  // namespace ki::python
