#include "document/spans.h"

#include <deque>
#include <map>
#include <string>

#include "document/json.h"
#include "document/pointer.h"
#include "document/yaml.h"

namespace ki {
namespace {

/// A step of the pointers that are looked for, and what the scan saw there.
struct Sought {
  std::map<std::string, Sought*, std::less<>> children;
  std::optional<Span> key;
  std::optional<Span> repeatedKey;
  std::optional<Span> value;
};

/// Follows tokens down a trie of pointers. Its top level is the documents of the text.
class SpanFinder {
 public:
  void seek(uint32_t document, std::string_view pointer) {
    Sought* node = &add(top_, std::to_string(document));
    while (!pointer.empty()) node = &add(*node, takeStep(pointer));
  }

  void see(const Token& token) {
    Level& level = levels_.back();
    if (token.closes()) {
      if (level.first) level.node->value->end = token.span.end;
      levels_.pop_back();
    } else if (token.type == Token::Type::key) {
      level.next = find(level.node, token.text);
      if (level.next != nullptr && !level.next->repeatedKey)
        (level.next->key ? level.next->repeatedKey : level.next->key) = token.span;
    } else {
      if (level.isList)
        level.next = level.node == nullptr ? nullptr : find(level.node, std::to_string(level.count++));
      Sought* node = level.next;
      const bool first = node != nullptr && !node->value;
      if (first) node->value = token.span;
      if (token.opens()) levels_.push_back({node, token.type == Token::Type::beginArray, first});
    }
  }

  Span spanOf(uint32_t document, const Place& place) const {
    const Sought* node = find(&top_, std::to_string(document));
    for (std::string_view pointer = place.pointer; !pointer.empty();) {
      const Sought* child = find(node, takeStep(pointer));
      if (!child->value) return node->key.value_or(node->value.value_or(Span{}));
      node = child;
    }
    if (place.anchor == Anchor::repeatedKey && node->repeatedKey) return *node->repeatedKey;
    const Span value = node->value.value_or(Span{});
    return place.anchor != Anchor::value || value.begin == value.end ? node->key.value_or(value) : value;
  }

 private:
  struct Level {
    Sought* node = nullptr;
    bool isList = false;
    /// This is the node's first value, not one under a repeated key.
    bool first = false;
    size_t count = 0;
    Sought* next = nullptr;
  };

  Sought& add(Sought& parent, std::string step) {
    Sought*& child = parent.children[std::move(step)];
    if (child == nullptr) child = &nodes_.emplace_back();
    return *child;
  }

  static Sought* find(const Sought* parent, std::string_view step) {
    if (parent == nullptr) return nullptr;
    const auto found = parent->children.find(step);
    return found == parent->children.end() ? nullptr : found->second;
  }

  Sought top_;
  std::deque<Sought> nodes_;
  std::vector<Level> levels_{{&top_, true}};
};

}  // namespace

std::vector<Span> findSpans(std::string_view text, Syntax syntax, std::span<const Place* const> places) {
  const auto documentOf = [&](const Place& place) { return syntax == Syntax::yaml ? place.part : 0; };
  SpanFinder finder;
  bool sought = false;
  for (const Place* place : places) {
    if (place->span) continue;
    finder.seek(documentOf(*place), place->pointer);
    sought = true;
  }

  const size_t start = syntax == Syntax::page ? std::min(pageJsonOffset(text), text.size()) : 0;
  const TokenSink sink = [&](Token token) {
    token.span = {token.span.begin + start, token.span.end + start};
    finder.see(token);
  };
  if (sought && syntax == Syntax::yaml) scanYaml(text, sink);
  if (sought && syntax != Syntax::yaml) scanJson(text.substr(start), sink);

  std::vector<Span> spans;
  spans.reserve(places.size());
  for (const Place* place : places)
    spans.push_back(place->span ? *place->span : finder.spanOf(documentOf(*place), *place));
  return spans;
}

}  // namespace ki
