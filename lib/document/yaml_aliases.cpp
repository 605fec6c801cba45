#include "document/yaml_aliases.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/wording.h"
#include "document/limits.h"

namespace ki {

void YamlAliases::anchor(std::string_view name, size_t depth) {
  Anchored& node = nodes_.emplace_back(Anchored{.first = tokens_.size(), .depth = depth});
  byName_[std::string(name)] = &node;
  open_.push_back(&node);
}

void YamlAliases::record(const Token& token, size_t depth) {
  if (open_.empty()) return;
  Token& kept = tokens_.emplace_back(token);
  if (!token.text.empty()) kept.text = texts_.emplace_back(token.text);
  if (open_.back()->depth == depth) {
    open_.back()->end = tokens_.size();
    open_.pop_back();
  }
}

std::optional<Problem> YamlAliases::replay(std::string_view name, Span span, const TokenSink& sink) {
  const auto refuse = [&](InputRule rule, std::string_view what, const char* help) {
    return Problem{rule, {.span = span}, fmt::format("the alias {} {}", quote(name), what), help};
  };
  const auto found = byName_.find(std::string(name));
  if (found == byName_.end()) {
    return refuse(InputRule::syntax, "has no anchor before it",
                  "define it with &, or quote a value that starts with *");
  }
  Anchored& node = *found->second;
  if (node.end == 0)
    return refuse(InputRule::syntax, "is inside the node that it names", "JSON cannot hold a cycle");

  if (node.uses++ == 0) {
    node.weight = 1;
    for (const Anchored* inner : node.inner)
      node.weight = std::max(node.weight, (inner->uses + 1) * inner->weight);
  }
  if ((node.uses + 1) * node.weight > kMaxAliasUses + 1) {
    return refuse(InputRule::limitExceeded,
                  fmt::format("repeats a node over {} times, nested uses counted", kMaxAliasUses),
                  "write the value out, or give a copy of it another anchor");
  }
  for (Anchored* outer : open_) outer->inner.push_back(&node);

  for (size_t index = node.first; index < node.end; ++index) {
    Token token = tokens_[index];
    expandedBytes_ += sizeof token + token.text.size();
    if (expandedBytes_ > kMaxFileBytes) {
      return refuse(InputRule::limitExceeded, "expands the file past 64 MiB",
                    "split the file, or use JSON Lines");
    }
    token.span = span;
    sink(token);
  }
  return {};
}

}  // namespace ki
