#include "base/number.h"

#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <cstdlib>

namespace ki {
namespace {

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
  int64_t whole = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), whole);
  if (error == std::errc() && end == text.data() + text.size() && whole != 0)
    return static_cast<double>(whole);
#ifdef __cpp_lib_to_chars  // Apple's C++ library has no from_chars for a double.
  double value = 0;
  const std::from_chars_result read = std::from_chars(text.data(), text.data() + text.size(), value);
  if (read.ec == std::errc() && read.ptr == text.data() + text.size()) return value;
#endif
  // No tool sets a locale.
  return std::strtod(std::string(text).c_str(), nullptr);
}

Figure readNumber(std::string_view text) {
  const std::string whole(text);
  char* end = nullptr;
  const double value = std::strtod(whole.c_str(), &end);
  const bool isDecimal = !text.empty() && text.find_first_not_of("0123456789+-.eE") == std::string_view::npos;
  return isDecimal && *end == '\0' && std::isfinite(value) ? value : Figure();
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
