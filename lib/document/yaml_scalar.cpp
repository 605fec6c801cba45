#include "document/yaml_scalar.h"

#include <charconv>
#include <limits>
#include <optional>
#include <string>

#include "base/number.h"
#include "base/strings.h"

namespace ki {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();

bool takeSign(std::string_view& text) {
  return takePrefix(text, "-") || takePrefix(text, "+");
}

bool isCoreDecimal(std::string_view text) {
  takeSign(text);
  size_t digits = takeDigits(text).size();
  if (takePrefix(text, ".")) digits += takeDigits(text).size();
  if (digits == 0) return false;
  if (takePrefix(text, "e") || takePrefix(text, "E")) {
    takeSign(text);
    if (takeDigits(text).empty()) return false;
  }
  return text.empty();
}

/// Beyond 64 bits, readers round differently; infinity has the number refused wherever it is used.
std::optional<double> parseRadix(std::string_view digits, int base) {
  uint64_t value = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value, base);
  if (digits.empty() || end != digits.data() + digits.size()) return {};
  return error == std::errc() ? static_cast<double>(value) : kInfinity;
}

std::optional<double> parseCoreNumber(std::string_view text) {
  if (isCoreDecimal(text)) return parseDecimal(text);
  if (text.starts_with("0x")) return parseRadix(text.substr(2), 16);
  if (text.starts_with("0o")) return parseRadix(text.substr(2), 8);
  if (text == ".nan" || text == ".NaN" || text == ".NAN") return std::numeric_limits<double>::quiet_NaN();
  const bool negative = text.starts_with('-');
  takeSign(text);
  if (text == ".inf" || text == ".Inf" || text == ".INF") return negative ? -kInfinity : kInfinity;
  return {};
}

}  // namespace

Token resolvePlainScalar(std::string_view text) {
  if (text.empty() || text == "~" || text == "null" || text == "Null" || text == "NULL")
    return {Token::Type::null};
  if (text == "true" || text == "True" || text == "TRUE") return {Token::Type::boolean, {}, 1};
  if (text == "false" || text == "False" || text == "FALSE") return {Token::Type::boolean, {}, 0};
  if (const auto number = parseCoreNumber(text)) return {Token::Type::number, {}, *number};
  return {Token::Type::string, text};
}

}  // namespace ki
