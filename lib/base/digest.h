#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <cstring>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace ki {

/// A SHA-256 value. Its text form is "sha256:" and 64 lowercase hex digits.
struct Digest {
  static constexpr std::string_view kPrefix = "sha256:";

  std::array<uint8_t, 32> bytes{};

  static std::optional<Digest> parse(std::string_view text);
  std::string text() const;
  std::string_view view() const { return {reinterpret_cast<const char*>(bytes.data()), bytes.size()}; }
  /// The first 12 digits, for messages. It is a valid run reference.
  std::string brief() const;

  bool operator==(const Digest& other) const = default;
  bool operator<(const Digest& other) const { return bytes < other.bytes; }
};

}  // namespace ki

template <>
struct std::hash<ki::Digest> {
  // Every word counts: a reference is text from a file, so its first digits can be made to collide.
  size_t operator()(const ki::Digest& digest) const noexcept {
    std::array<uint64_t, 4> words{};
    std::memcpy(words.data(), digest.bytes.data(), sizeof words);
    uint64_t mixed = 0;
    for (const uint64_t word : words) mixed = (mixed ^ (mixed >> 29U) ^ word) * 0x9E3779B97F4A7C15ULL;
    return mixed;
  }
};
