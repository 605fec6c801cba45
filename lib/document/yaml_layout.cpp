#include "document/yaml_layout.h"

#include "base/strings.h"
#include "document/foreign_text.h"

namespace ki {
namespace {

bool endsCollection(const yaml_event_t& event) {
  return event.type == YAML_MAPPING_END_EVENT || event.type == YAML_SEQUENCE_END_EVENT;
}

bool startsFlow(const yaml_event_t& event) {
  return (event.type == YAML_MAPPING_START_EVENT &&
          event.data.mapping_start.style == YAML_FLOW_MAPPING_STYLE) ||
         (event.type == YAML_SEQUENCE_START_EVENT &&
          event.data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE);
}

bool isScalarStyle(const yaml_event_t& event, yaml_scalar_style_t style) {
  return event.type == YAML_SCALAR_EVENT && event.data.scalar.style == style;
}

bool isBlockScalar(const yaml_event_t& event) {
  return isScalarStyle(event, YAML_LITERAL_SCALAR_STYLE) || isScalarStyle(event, YAML_FOLDED_SCALAR_STYLE);
}

bool isQuoted(const yaml_event_t& event) {
  return isScalarStyle(event, YAML_SINGLE_QUOTED_SCALAR_STYLE) ||
         isScalarStyle(event, YAML_DOUBLE_QUOTED_SCALAR_STYLE);
}

}  // namespace

std::optional<Problem> YamlLayout::check(const yaml_event_t& event, Span span) {
  std::optional<Problem> problem =
      event.type == YAML_STREAM_START_EVENT ? checkLineBreaks() : checkIndentation(event, span);
  if (!problem) problem = checkSpacing(event, span);
  if (!problem) problem = checkIndicators(event, span);
  track(event, span);
  return problem;
}

/// libyaml follows YAML 1.1, where these end a line, and skips a BOM at the start of any.
std::optional<Problem> YamlLayout::checkLineBreaks() const {
  for (const std::string_view separator : {"\u0085", "\u2028", "\u2029"}) {
    if (const size_t at = text_.find(separator); at != std::string_view::npos) {
      return problemAt(InputRule::syntax, at, "YAML readers disagree on whether this character ends a line",
                       "remove it, or write it as an escape in double quotes");
    }
  }
  if (const size_t at = text_.find("\n\uFEFF"); at != std::string_view::npos) {
    return problemAt(InputRule::syntax, at + 1, "a byte order mark stands inside the file", "remove it");
  }
  return findBareCarriageReturn(text_);
}

/// Lines that continue brackets or quotes must be indented more than the block that holds them.
std::optional<Problem> YamlLayout::checkIndentation(const yaml_event_t& event, Span span) const {
  if (indents_.empty() || (flowDepth_ == 0 && !isQuoted(event))) return {};
  const size_t from = flowDepth_ > 0 ? std::min(lastEnd_, span.begin) : span.begin;
  const std::string_view stretch = text_.substr(0, span.end);
  for (size_t at = stretch.find('\n', from); at != std::string_view::npos; at = stretch.find('\n', at + 1)) {
    const size_t first = text_.find_first_not_of(" \t\r", at + 1);
    if (first >= span.end || (text_[first] == '#' && first < span.begin)) continue;
    // A blank line is free, but between quotes it may not have a tab where its indentation should be.
    if (text_[first] == '\n' && (first < span.begin || !contains(text_.substr(at, first - at), "\t")))
      continue;
    const size_t indent = text_.find_first_not_of(' ', at + 1) - at - 1;
    const bool lastBracket = endsCollection(event) && flowDepth_ == 1 && first == span.begin;
    if (indent + (lastBracket ? 1 : 0) > indents_.back()) continue;
    return problemAt(InputRule::syntax, first, "this line continues a value, but is not indented under it",
                     "indent it further than the key that the value belongs to");
  }
  return {};
}

std::optional<Problem> YamlLayout::checkSpacing(const yaml_event_t& event, Span span) const {
  const bool block = isBlockScalar(event);
  // A comment can start in the gap before an event, and after the header of a block scalar.
  const size_t end = block ? std::min(text_.find('\n', span.begin), span.end) : span.begin;
  const std::string_view gap = text_.substr(0, end);
  for (size_t at = gap.find('#', lastEnd_); at != std::string_view::npos;
       at = gap.find('#', gap.find('\n', at))) {
    if (at == 0 || contains(kWhitespace, text_.substr(at - 1, 1))) continue;
    return problemAt(InputRule::syntax, at, "a YAML comment needs a space before its #", "add the space");
  }
  return {};
}

std::optional<Problem> YamlLayout::checkIndicators(const yaml_event_t& event, Span span) const {
  if (event.type != YAML_SCALAR_EVENT) return {};
  if (flowDepth_ > 0 && span.begin > lastEnd_ && text_[span.begin - 1] == '?') {
    return problemAt(InputRule::syntax, span.begin - 1, "YAML readers disagree on whether this ? is text",
                     "quote the text, or remove the ?");
  }
  if (isBlockScalar(event) && !indents_.empty() && event.start_mark.column <= indents_.back()) {
    return problemAt(InputRule::syntax, span.begin, "this block of text is not indented under its key",
                     "move its | or > to the key's line");
  }
  if (!isScalarStyle(event, YAML_DOUBLE_QUOTED_SCALAR_STYLE)) return {};
  std::string_view rest = text_.substr(span.begin, span.end - span.begin);
  for (bool escaped = false; !rest.empty();) {
    const std::string_view line = takeLine(rest);
    if (escaped && trim(line).empty()) {
      return problemAt(InputRule::syntax, line.data() - text_.data(),
                       "YAML readers disagree on a blank line after a backslash",
                       "write the line break as \\n");
    }
    escaped = line.ends_with('\\');
  }
  return {};
}

void YamlLayout::track(const yaml_event_t& event, Span span) {
  lastEnd_ = std::max(lastEnd_, span.end);
  if (startsFlow(event)) {
    ++flowDepth_;
  } else if (event.type == YAML_MAPPING_START_EVENT || event.type == YAML_SEQUENCE_START_EVENT) {
    // A list at its parent's indentation starts with an event that spans its first dash.
    const bool dash = span.end > span.begin && text_[span.end - 1] == '-' && event.end_mark.column > 0;
    indents_.push_back(event.end_mark.column - (dash ? 1 : 0));
  } else if (endsCollection(event) && flowDepth_ > 0) {
    --flowDepth_;
  } else if (endsCollection(event)) {
    indents_.pop_back();
  }
}

}  // namespace ki
