#pragma once

#include <yaml.h>

#include <optional>
#include <string_view>
#include <vector>

#include "base/problem.h"

namespace ki {

/// Finds the layouts that libyaml accepts and that YAML 1.2, and so the registry, refuses or reads otherwise.
class YamlLayout {
 public:
  explicit YamlLayout(std::string_view text) : text_(text) {}

  /// Takes every event in turn.
  std::optional<Problem> check(const yaml_event_t& event, Span span);

 private:
  std::optional<Problem> checkLineBreaks() const;
  std::optional<Problem> checkIndentation(const yaml_event_t& event, Span span) const;
  std::optional<Problem> checkSpacing(const yaml_event_t& event, Span span) const;
  std::optional<Problem> checkIndicators(const yaml_event_t& event, Span span) const;
  void track(const yaml_event_t& event, Span span);

  std::string_view text_;
  /// The column of each block collection that is open.
  std::vector<size_t> indents_;
  size_t flowDepth_ = 0;
  size_t lastEnd_ = 0;
};

}  // namespace ki
