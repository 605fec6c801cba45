#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "document/parse.h"

namespace ki {

/// A configuration or a baseline: one JSON or YAML document that fits its schema.
class SettingsFile {
 public:
  /// `schema` names a file of schemas/. Any fault is an Error that gives the place, the cause and the remedy.
  SettingsFile(std::string name, std::string text, std::string_view schema);

  /// Absent where the text holds nothing but comments.
  Node root() const { return tree_.root(); }

  /// The rule's own copy of a name that stands at `place`. An unknown name is a fault.
  std::string_view ruleNamed(std::string_view name, Place place) const;
  std::vector<Position> positionsOf(const std::vector<Place>& places) const;
  [[noreturn]] void fail(const Problems& problems) const;

 private:
  Input input_;
  Tree tree_;
  Syntax syntax_ = Syntax::none;
};

}  // namespace ki
