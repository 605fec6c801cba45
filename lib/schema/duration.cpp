#include "schema/duration.h"

#include "base/number.h"
#include "base/strings.h"
#include "base/unicode.h"

namespace ki {

std::optional<double> parseDuration(std::string_view text) {
  std::string_view rest = text;
  if (takeDigits(rest).empty() || (takePrefix(rest, ".") && takeDigits(rest).empty()) || rest.empty())
    return {};
  const std::string_view number = text.substr(0, text.size() - rest.size());
  if (std::string_view unit = rest; isEcmaSpace(takeCodePoint(unit))) rest = unit;
  const auto scale = nanosecondsIn(rest);
  if (!scale) return {};
  return parseDecimal(number) * *scale;
}

std::optional<double> nanosecondsIn(std::string_view unit) {
  if (unit == "ns") return 1;
  if (unit == "us" || unit == "\u00B5s") return 1e3;
  if (unit == "ms") return 1e6;
  if (unit == "s") return 1e9;
  return {};
}

}  // namespace ki
