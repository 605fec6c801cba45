#include "sources/kernelbench/python/numbers.h"

#include <charconv>
#include <string>

#include "base/number.h"
#include "base/strings.h"

namespace ki::python {
namespace {

template <typename Number>
std::optional<Number> parseLiteral(std::string_view text) {
  const std::string digits = replaceAll(text, "_", "");
  Number value{};
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
  if (error != std::errc() || end != digits.data() + digits.size()) return {};
  return value;
}

std::optional<int64_t> ifSafe(int64_t value) {
  if (!isSafeInteger(static_cast<double>(value))) return {};
  return value;
}

}  // namespace

std::optional<int64_t> integerLiteral(std::string_view text) {
  const auto value = parseLiteral<int64_t>(text);
  return value ? ifSafe(*value) : std::nullopt;
}

std::optional<double> realLiteral(std::string_view text) {
  return parseLiteral<double>(text);
}

std::optional<int64_t> applyOperator(std::string_view symbol, int64_t left, int64_t right) {
  if (symbol == "+") return ifSafe(left + right);
  if (symbol == "-") return ifSafe(left - right);
  if (int64_t product = 0; symbol == "*") {
    return __builtin_mul_overflow(left, right, &product) ? std::nullopt : ifSafe(product);
  }
  if (right == 0 || (symbol != "/" && symbol != "//" && symbol != "%")) return {};
  const bool roundedUp = left % right != 0 && (left < 0) != (right < 0);
  const int64_t quotient = left / right - (roundedUp ? 1 : 0);
  return symbol == "%" ? left - quotient * right : quotient;
}

}  // namespace ki::python
