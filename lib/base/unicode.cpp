#include "base/unicode.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>

namespace ki {
namespace {

bool within(char32_t point, char32_t first, char32_t last) {
  return point >= first && point <= last;
}

size_t cellsOf(char32_t point) {
  if (within(point, 0x300, 0x36F) || within(point, 0xFE00, 0xFE0F)) return 0;
  const bool wide = within(point, 0x1100, 0x115F) || within(point, 0x2E80, 0xA4CF) ||
                    within(point, 0xAC00, 0xD7A3) || within(point, 0xF900, 0xFAFF) ||
                    within(point, 0xFF01, 0xFF60) || within(point, 0x1F300, 0x1FAFF) ||
                    within(point, 0x20000, 0x3FFFD);
  return wide ? 2 : 1;
}

}  // namespace

char32_t takeCodePoint(std::string_view& text) {
  const auto lead = static_cast<uint8_t>(text.front());
  const std::string_view whole = text;
  text.remove_prefix(1);
  if (lead < 0x80) return lead;
  if (lead < 0xC2 || lead > 0xF4) return kInvalidCodePoint;

  const size_t length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
  if (whole.size() < length) return kInvalidCodePoint;
  char32_t point = lead & (0x7FU >> length);
  for (size_t i = 1; i < length; ++i) {
    if (!isContinuationByte(whole[i])) return kInvalidCodePoint;
    point = point << 6U | (static_cast<uint8_t>(whole[i]) & 0x3FU);
  }
  constexpr std::array<char32_t, 5> kSmallest = {0, 0, 0x80, 0x800, 0x10000};
  if (point < kSmallest[length] || point > 0x10FFFF || within(point, 0xD800, 0xDFFF))
    return kInvalidCodePoint;
  text = whole.substr(length);
  return point;
}

size_t findInvalidUtf8(std::string_view text) {
  std::string_view rest = text;
  while (!rest.empty()) {
    std::array<uint64_t, 2> words{};
    if (rest.size() >= sizeof words) {
      std::memcpy(words.data(), rest.data(), sizeof words);
      if (((words[0] | words[1]) & 0x8080808080808080ULL) == 0) {
        rest.remove_prefix(sizeof words);
        continue;
      }
    }
    const size_t offset = text.size() - rest.size();
    if (takeCodePoint(rest) == kInvalidCodePoint) return offset;
  }
  return std::string_view::npos;
}

size_t countCodePoints(std::string_view text) {
  return text.size() - static_cast<size_t>(std::ranges::count_if(text, isContinuationByte));
}

size_t utf16Length(std::string_view text) {
  const auto pairs =
      std::ranges::count_if(text, [](char byte) { return static_cast<uint8_t>(byte) >= 0xF0; });
  return countCodePoints(text) + static_cast<size_t>(pairs);
}

bool utf16Less(std::string_view left, std::string_view right) {
  const auto [l, r] = std::mismatch(left.begin(), left.end(), right.begin(), right.end());
  if (r == right.end()) return false;
  if (l == left.end()) return true;
  // The two orders agree, except that U+E000..U+FFFF (lead bytes EE and EF) follow the surrogate pairs.
  const auto weight = [](char byte) {
    const unsigned value = static_cast<uint8_t>(byte);
    return value == 0xEE || value == 0xEF ? value + 0x10 : value;
  };
  return weight(*l) < weight(*r);
}

bool isEcmaSpace(char32_t point) {
  constexpr std::u32string_view kOthers = U" \u00A0\u1680\u2028\u2029\u202F\u205F\u3000\uFEFF";
  return within(point, 0x9, 0xD) || within(point, 0x2000, 0x200A) ||
         kOthers.find(point) != std::u32string_view::npos;
}

size_t displayWidth(std::string_view text) {
  size_t cells = 0;
  while (!text.empty()) cells += cellsOf(takeCodePoint(text));
  return cells;
}

}  // namespace ki
