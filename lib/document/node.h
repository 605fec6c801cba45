#pragma once

#include <rapidjson/document.h>

#include <span>
#include <string>
#include <string_view>

#include "base/figure.h"
#include "document/checked_heap.h"

namespace ki {

using JsonMemory = rapidjson::MemoryPoolAllocator<CheckedHeap>;
using Json = rapidjson::GenericValue<rapidjson::UTF8<>, JsonMemory>;
using JsonDocument = rapidjson::GenericDocument<rapidjson::UTF8<>, JsonMemory, CheckedHeap>;

inline std::string_view textOf(const Json& string) {
  return {string.GetString(), string.GetStringLength()};
}

/// Equality, without a call for most of the keys that only share a length.
inline bool sameKey(std::string_view a, std::string_view b) {
  return a.size() == b.size() && (a.empty() || a.front() == b.front()) && a == b;
}

/// A view of a JSON value that may be absent. No lookup fails: it gives an absent Node, or an empty value.
class Node {
 public:
  Node() = default;
  Node(const Json& value) : value_(&value) {}

  explicit operator bool() const { return value_ != nullptr; }
  const Json& json() const { return *value_; }

  bool isObject() const { return value_ != nullptr && value_->IsObject(); }
  bool isArray() const { return value_ != nullptr && value_->IsArray(); }
  bool isString() const { return value_ != nullptr && value_->IsString(); }
  bool isNumber() const { return value_ != nullptr && value_->IsNumber(); }
  bool isBool() const { return value_ != nullptr && value_->IsBool(); }
  bool isNull() const { return value_ != nullptr && value_->IsNull(); }
  bool isTrue() const { return value_ != nullptr && value_->IsTrue(); }

  std::string_view text(std::string_view fallback = "") const {
    return isString() ? textOf(*value_) : fallback;
  }
  Figure figure() const { return isNumber() ? Figure(value_->GetDouble()) : Figure(); }

  std::span<const Json> items() const {
    return isArray() ? std::span(value_->Begin(), value_->Size()) : std::span<const Json>();
  }
  /// Each converts to a Field.
  std::span<const Json::Member> fields() const {
    if (!isObject() || value_->MemberCount() == 0) return {};
    return {&*value_->MemberBegin(), value_->MemberCount()};
  }

  Node operator[](std::string_view key) const {
    for (const Json::Member& member : fields()) {
      if (sameKey(textOf(member.name), key)) return member.value;
    }
    return {};
  }
  Node item(size_t index) const { return index < items().size() ? Node(items()[index]) : Node(); }
  /// The value at an RFC 6901 pointer.
  Node at(std::string_view pointer) const;

 private:
  const Json* value_ = nullptr;
};

struct Field {
  Field(const Json::Member& member) : key(textOf(member.name)), value(member.value) {}

  std::string_view key;
  Node value;
};

/// A value as a message names it: `the number 13.1`, `a list`.
std::string describe(Node value);

}  // namespace ki
