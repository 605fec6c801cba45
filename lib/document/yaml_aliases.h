#pragma once

#include <deque>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "base/problem.h"
#include "document/token.h"

namespace ki {

/// Remembers the tokens of anchored nodes and replays them for aliases, within the limits.
class YamlAliases {
 public:
  /// The next token starts a node with this anchor, inside `depth` collections.
  void anchor(std::string_view name, size_t depth);
  /// Takes every token, with the number of collections that are open after it.
  void record(const Token& token, size_t depth);
  /// Sends the tokens that an alias stands for, each with the alias's own span.
  std::optional<Problem> replay(std::string_view name, Span span, const TokenSink& sink);

 private:
  struct Anchored {
    size_t first = 0;
    /// Past its last token; 0 while the node is open.
    size_t end = 0;
    size_t depth = 0;
    size_t uses = 0;
    /// How often a use repeats the most repeated node inside it. It is fixed at the first use.
    size_t weight = 0;
    std::vector<const Anchored*> inner;
  };

  std::deque<Anchored> nodes_;
  std::unordered_map<std::string, Anchored*> byName_;
  std::vector<Anchored*> open_;
  std::vector<Token> tokens_;
  std::deque<std::string> texts_;
  size_t expandedBytes_ = 0;
};

}  // namespace ki
