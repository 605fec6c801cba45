#include "base/number.h"

#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <limits>

#include "base/strings.h"

namespace ki {
namespace {

/// Whether a decimal number that no double holds is too large, rather than too small.
bool overflows(std::string_view text) {
  const std::string_view digits = text.substr(0, text.find_first_of("eE"));
  const auto point = static_cast<double>(std::min(digits.find('.'), digits.size()));
  const auto first = static_cast<double>(digits.find_first_of("123456789"));
  std::string_view rest = text.substr(std::min(text.size(), digits.size() + 1));
  const bool negative = takePrefix(rest, "-");
  takePrefix(rest, "+");
  double exponent = 0;
  for (const char digit : rest) exponent = exponent * 10 + (digit - '0');
  return point - first + (negative ? -exponent : exponent) > 0;
}

/// Lays out the digits of 0.<digits> x 10^point.
void layOut(std::string& out, std::string_view digits, int point) {
  const int count = static_cast<int>(digits.size());
  if (count <= point && point <= 21) {
    out.append(digits).append(point - count, '0');
  } else if (0 < point && point <= 21) {
    out.append(digits.substr(0, point)).append(".").append(digits.substr(point));
  } else if (-6 < point && point <= 0) {
    out.append("0.").append(-point, '0').append(digits);
  } else {
    out += digits.front();
    if (count > 1) out.append(".").append(digits.substr(1));
    out.append(point > 0 ? "e+" : "e-").append(std::to_string(std::abs(point - 1)));
  }
}

}  // namespace

double parseDecimal(std::string_view text) {
  takePrefix(text, "+");
  double value = 0;
  if (std::from_chars(text.data(), text.data() + text.size(), value).ec != std::errc::result_out_of_range)
    return value;
  const double size = overflows(text) ? std::numeric_limits<double>::infinity() : 0;
  return text.starts_with('-') ? -size : size;
}

Figure readNumber(std::string_view text) {
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc() && end == text.data() + text.size() && std::isfinite(value) ? value : Figure();
}

bool isSafeInteger(double value) {
  return std::abs(value) <= kMaxSafeInteger && static_cast<double>(static_cast<int64_t>(value)) == value;
}

void appendNumber(std::string& out, double value) {
  std::array<char, 32> buffer{};
  char* begin = buffer.data();
  if (isSafeInteger(value)) {
    out.append(begin, std::to_chars(begin, begin + buffer.size(), static_cast<int64_t>(value)).ptr);
    return;
  }
  if (value < 0) out += '-';
  const char* end =
      std::to_chars(begin, begin + buffer.size(), std::abs(value), std::chars_format::scientific).ptr;
  const std::string_view text(begin, end);
  const size_t mark = text.find('e');
  int exponent = 0;
  std::from_chars(begin + mark + (text[mark + 1] == '+' ? 2 : 1), end, exponent);
  const size_t skipped = text[1] == '.' ? 1 : 0;
  begin[skipped] = begin[0];
  layOut(out, text.substr(skipped, mark - skipped), exponent + 1);
}

std::string formatNumber(double value) {
  if (std::isnan(value)) return "NaN";
  if (std::isinf(value)) return value < 0 ? "-infinity" : "infinity";
  std::string out;
  appendNumber(out, value);
  return out;
}

}  // namespace ki
