#pragma once

#include <optional>
#include <string_view>

#include "base/problem.h"
#include "document/token.h"
#include "document/tree.h"

namespace ki {

struct YamlOutcome {
  /// What stopped the reading. The documents before it are whole.
  std::optional<Problem> failure;
  /// Valid YAML that a record must not use, and the start of a second document.
  Problems objections;
};

/// Sends the tokens of every document of a YAML 1.2 text, which must be valid UTF-8, to `sink`.
/// Aliases are expanded.
YamlOutcome scanYaml(std::string_view text, const TokenSink& sink);

/// Adds the documents of a YAML text to the tree.
YamlOutcome parseYaml(std::string_view text, Tree& tree);

}  // namespace ki
