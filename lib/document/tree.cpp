#include "document/tree.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bitset>
#include <cstring>

#include "base/number.h"
#include "base/wording.h"
#include "document/limits.h"
#include "document/pointer.h"

namespace ki {
namespace {

/// A key is compared with the others only if one of them has the same hash of its length and its two ends.
bool mayRepeatKeys(std::span<const Json::Member> members) {
  constexpr size_t kQuadraticUpTo = 48;
  if (members.size() > kQuadraticUpTo) return true;
  std::bitset<1024> seen;
  for (size_t i = 0; i < members.size(); ++i) {
    const std::string_view key = textOf(members[i].name);
    const auto byte = [&](size_t at) { return size_t{static_cast<unsigned char>(key[at])}; };
    const size_t mark =
        key.empty() ? 0 : (key.size() * 97 + byte(0) * 29 + byte(key.size() - 1)) % seen.size();
    for (size_t j = 0; seen[mark] && j < i; ++j) {
      if (key == textOf(members[j].name)) return true;
    }
    seen[mark] = true;
  }
  return false;
}

class RepeatFinder {
 public:
  explicit RepeatFinder(Problems& problems) : problems_(problems) {}

  void walk(Node node, const Trail& trail, uint32_t part) {
    if (budget_.exhausted()) return;
    if (node.fields().size() > 1 && mayRepeatKeys(node.fields())) report(node, trail, part);
    for (const Field field : node.fields()) {
      if (field.value.isObject() || field.value.isArray()) walk(field.value, {&trail, field.key}, part);
    }
    size_t index = 0;
    for (const Node item : node.items()) {
      if (item.isObject() || item.isArray()) walk(item, {&trail, {}, index}, part);
      ++index;
    }
  }

 private:
  void report(Node object, const Trail& trail, uint32_t part) {
    std::vector<std::string_view> keys;
    for (const Field field : object.fields()) keys.push_back(field.key);
    std::sort(keys.begin(), keys.end());
    for (size_t i = 1; i < keys.size() && !budget_.exhausted(); ++i) {
      if (keys[i] != keys[i - 1] || (i > 1 && keys[i] == keys[i - 2])) continue;
      problems_.push_back(
          {InputRule::duplicateKey,
           {.part = part, .pointer = childPointer(trail.pointer(), keys[i]), .anchor = Anchor::repeatedKey},
           fmt::format("the key {} is repeated", quote(keys[i])),
           "keep one of them: readers disagree on which one counts"});
      budget_.charge(problems_.back().place.pointer);
    }
  }

  Problems& problems_;
  FaultBudget budget_;
};

}  // namespace

Json numberValue(double number) {
  return isSafeInteger(number) ? Json(static_cast<int64_t>(number)) : Json(number);
}

struct Tree::Block {
  alignas(std::max_align_t) std::array<char, size_t{1} << 16U> bytes;
};

Tree::Tree()
    : firstBlock_(std::make_unique_for_overwrite<Block>()),
      memory_(std::make_unique<JsonMemory>(firstBlock_->bytes.data(), firstBlock_->bytes.size())) {}

void Tree::clear() {
  documents_.clear();
  memory_->Clear();
}

char* Tree::keepPadded(std::string_view text) {
  constexpr size_t kPadding = 32;
  char* copy = static_cast<char*>(memory_->Malloc(text.size() + kPadding));
  std::memset(copy + text.copy(copy, text.size()), 0, kPadding);
  return copy;
}

std::string_view Tree::keep(std::string_view text) {
  char* copy = static_cast<char*>(memory_->Malloc(text.size() + 1));
  copy[text.copy(copy, text.size())] = '\0';
  return {copy, text.size()};
}

void findRepeatedKeys(std::span<const Json> documents, uint32_t firstPart, Problems& problems) {
  RepeatFinder finder(problems);
  for (const Json& document : documents) finder.walk(document, {}, firstPart++);
}

Problem tooDeep(size_t offset) {
  return problemAt(InputRule::limitExceeded, offset, fmt::format("nested over {} levels deep", kMaxDepth),
                   "no record needs this depth: check that this is the file you meant");
}

}  // namespace ki
