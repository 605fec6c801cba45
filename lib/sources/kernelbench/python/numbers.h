#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace ki::python {

// Integers stay within ±(2^53 - 1), which is what a manifest can hold. Beyond that there is no result.

/// The value of a decimal integer literal, such as `1_024`.
std::optional<int64_t> integerLiteral(std::string_view text);

/// The value of a finite decimal literal, such as `1e-5` or `2.`.
std::optional<double> realLiteral(std::string_view text);

/// `+`, `-`, `*`, `%` or `//` as Python computes them, with `/` taken as `//`.
std::optional<int64_t> applyOperator(std::string_view symbol, int64_t left, int64_t right);

}  // namespace ki::python
