#include "base/digest.h"

namespace ki {
namespace {

constexpr std::string_view kHexDigits = "0123456789abcdef";
constexpr uint8_t kNotHex = 0xFF;

constexpr auto kHexValues = [] {
  std::array<uint8_t, 256> values{};
  values.fill(kNotHex);
  for (size_t i = 0; i < kHexDigits.size(); ++i)
    values[static_cast<uint8_t>(kHexDigits[i])] = static_cast<uint8_t>(i);
  return values;
}();

}  // namespace

std::optional<Digest> Digest::parse(std::string_view text) {
  Digest digest;
  if (text.size() != kPrefix.size() + 2 * digest.bytes.size() || !text.starts_with(kPrefix)) return {};
  const char* digit = text.data() + kPrefix.size();
  unsigned seen = 0;
  for (uint8_t& byte : digest.bytes) {
    const unsigned high = kHexValues[static_cast<uint8_t>(*digit++)];
    const unsigned low = kHexValues[static_cast<uint8_t>(*digit++)];
    seen |= high | low;
    byte = static_cast<uint8_t>(high << 4U | low);
  }
  if (seen == kNotHex) return {};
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
