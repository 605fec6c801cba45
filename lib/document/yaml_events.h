#pragma once

#include <yaml.h>

#include <string_view>

#include "base/problem.h"

namespace ki {

/// libyaml's events over one text, with positions as byte offsets.
class YamlEvents {
 public:
  explicit YamlEvents(std::string_view text);
  YamlEvents(const YamlEvents&) = delete;
  YamlEvents& operator=(const YamlEvents&) = delete;
  ~YamlEvents();

  /// Moves to the next event. False means a syntax error, which failure() words.
  bool next();
  Problem failure();

  const yaml_event_t& event() const { return event_; }
  Span span() const { return span_; }

 private:
  size_t offsetOf(const yaml_mark_t& mark);

  std::string_view text_;
  /// The text with a final line feed, if it has none: the registry reads a last block scalar so.
  std::string terminated_;
  yaml_parser_t parser_{};
  yaml_event_t event_{};
  Span span_;
  // libyaml counts code points. This is the last position that was converted, in both units.
  size_t points_ = 0;
  size_t bytes_ = 0;
};

inline std::string_view yamlText(const yaml_char_t* text) {
  return text == nullptr ? "" : reinterpret_cast<const char*>(text);
}

}  // namespace ki
