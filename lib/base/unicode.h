#pragma once

#include <cstddef>
#include <string_view>

namespace ki {

constexpr char32_t kInvalidCodePoint = 0xFFFFFFFF;
constexpr std::string_view kUtf8Bom = "\xEF\xBB\xBF";

inline bool isContinuationByte(char byte) {
  return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}

/// Removes the first code point from `text`, or one byte and gives kInvalidCodePoint where it is not UTF-8.
char32_t takeCodePoint(std::string_view& text);

/// The offset of the first byte that is not UTF-8, or npos.
size_t findInvalidUtf8(std::string_view text);

size_t countCodePoints(std::string_view text);

/// The length as JavaScript counts it.
size_t utf16Length(std::string_view text);

/// Orders UTF-8 strings by their UTF-16 code units, as RFC 8785 and JavaScript do.
bool utf16Less(std::string_view left, std::string_view right);

/// Whether ECMAScript's \s matches the code point.
bool isEcmaSpace(char32_t point);

/// How many terminal cells the text fills.
size_t displayWidth(std::string_view text);

/// At most `limit` bytes, and so at most that many characters however they are counted.
inline std::string_view cutToFit(std::string_view text, size_t limit) {
  while (limit > 0 && limit < text.size() && isContinuationByte(text[limit])) --limit;
  return text.substr(0, limit);
}

}  // namespace ki
