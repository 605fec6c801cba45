#include "base/digest.h"

#include <algorithm>

namespace ki {
namespace {

constexpr std::string_view kHexDigits = "0123456789abcdef";

}  // namespace

std::optional<Digest> Digest::parse(std::string_view text) {
  Digest digest;
  if (text.size() != kPrefix.size() + 2 * digest.bytes.size() || !text.starts_with(kPrefix)) return {};
  // Both loops have a fixed length and no branch, so the compiler vectorises them.
  std::array<uint8_t, 64> digits{};
  std::memcpy(digits.data(), text.data() + kPrefix.size(), digits.size());
  uint8_t faults = 0;
  for (uint8_t& digit : digits) {
    const auto decimal = static_cast<uint8_t>(digit - '0');
    const auto letter = static_cast<uint8_t>(digit - 'a');
    faults |= static_cast<uint8_t>(static_cast<uint8_t>(decimal > 9) & static_cast<uint8_t>(letter > 5));
    digit = static_cast<uint8_t>((digit & 0xFU) + (decimal > 9 ? 9 : 0));
  }
  if (faults != 0) return {};
  for (size_t index = 0; index < digest.bytes.size(); ++index)
    digest.bytes[index] = static_cast<uint8_t>(digits[2 * index] * 16 + digits[2 * index + 1]);
  return digest;
}

std::string Digest::text() const {
  std::string out(kPrefix.size() + 2 * bytes.size(), '\0');
  char* digit = out.data() + kPrefix.copy(out.data(), kPrefix.size());
  for (const uint8_t byte : bytes) {
    *digit++ = kHexDigits[byte >> 4U];
    *digit++ = kHexDigits[byte & 0xFU];
  }
  return out;
}

std::string Digest::brief() const {
  return text().substr(0, kPrefix.size() + 12);
}

}  // namespace ki
