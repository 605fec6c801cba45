#pragma once

#include <string_view>

#include "document/input.h"
#include "document/json.h"

namespace ki {

enum class Syntax : uint8_t { none, json, yaml, jsonLines, page };

/// The heading of a run's web page that its manifests follow.
constexpr std::string_view kPageMarker = "Canonical manifest";

struct Parsed {
  Syntax syntax = Syntax::none;
  /// What stopped the reading. Documents before it, if any, are in the tree.
  std::optional<Problem> failure;
  /// Faults of documents that did parse, in their order. They matter only if those documents are records.
  Problems problems;
};

/// Parses a whole file, which may be JSON, YAML or a saved page, into an emptied tree. The caller removes a
/// byte order mark first.
Parsed parseText(std::string_view text, Extension extension, Tree& tree,
                 JsonDialect dialect = JsonDialect::strict);

/// Parses one line of JSON Lines that is not blank into an emptied tree.
Parsed parseLine(std::string_view line, uint32_t number, Tree& tree);

/// Where the JSON of a saved page starts, or npos.
size_t pageJsonOffset(std::string_view text);

}  // namespace ki
