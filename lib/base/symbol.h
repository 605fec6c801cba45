#pragma once

#include <fmt/format.h>

#include <array>
#include <cstdint>
#include <cstring>
#include <memory>
#include <memory_resource>
#include <span>
#include <string_view>
#include <vector>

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
  /// Keeps text that many records repeat, and reuses a recent copy if there is one.
  Symbol intern(std::string_view text);
  /// Keeps text that is likely to be unique, without looking for a copy.
  Symbol store(std::string_view text);
  /// Keeps a list that never changes, so that copies of a record can share it.
  template <typename T>
  std::span<const T> store(const std::vector<T>& items) {
    static_assert(std::is_trivially_destructible_v<T>);
    if (items.empty()) return {};
    T* first = std::pmr::polymorphic_allocator<T>(&memory_).allocate(items.size());
    return {first, std::uninitialized_copy(items.begin(), items.end(), first)};
  }

 private:
  std::pmr::monotonic_buffer_resource memory_;
  /// The last text with each hash.
  std::array<Symbol, 2048> recent_;
};

}  // namespace ki

template <>
struct fmt::formatter<ki::Symbol> : fmt::formatter<std::string_view> {
  template <typename Context>
  auto format(ki::Symbol symbol, Context& context) const {
    return fmt::formatter<std::string_view>::format(symbol.view(), context);
  }
};
