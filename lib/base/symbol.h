#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <cstring>
#include <memory_resource>
#include <string_view>
#include <unordered_set>

namespace ki {

/// A string the size of a pointer. It is valid as long as the SymbolPool that made it.
class Symbol {
 public:
  Symbol() = default;

  std::string_view view() const {
    if (data_ == nullptr) return "";
    uint32_t size = 0;
    std::memcpy(&size, data_ - sizeof size, sizeof size);
    return {data_, size};
  }
  operator std::string_view() const { return view(); }
  bool empty() const { return data_ == nullptr; }

  bool operator==(const Symbol& other) const { return data_ == other.data_ || view() == other.view(); }
  bool operator==(std::string_view other) const { return view() == other; }

 private:
  friend class SymbolPool;
  explicit Symbol(const char* data) : data_(data) {}

  const char* data_ = nullptr;
};

/// Owns the text of symbols. One thread uses a pool at a time.
class SymbolPool {
 public:
  /// Keeps one copy of text that many records repeat.
  Symbol intern(std::string_view text);
  /// Keeps text that is likely to be unique, without looking for a copy.
  Symbol store(std::string_view text);

 private:
  std::pmr::monotonic_buffer_resource memory_;
  std::unordered_set<std::string_view> known_;
};

}  // namespace ki

template <>
struct fmt::formatter<ki::Symbol> : fmt::formatter<std::string_view> {
  template <typename Context>
  auto format(ki::Symbol symbol, Context& context) const {
    return fmt::formatter<std::string_view>::format(symbol.view(), context);
  }
};
